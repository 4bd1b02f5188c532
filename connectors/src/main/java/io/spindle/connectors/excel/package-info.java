/** Excel's .xlsx: a zip file of XML parts, which are read, written and changed as streams. */
@NullMarked
package io.spindle.connectors.excel;

import org.jspecify.annotations.NullMarked;
