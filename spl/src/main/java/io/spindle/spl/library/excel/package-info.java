/** Excel workbooks: their sheets as tables, and their cells. */
@NullMarked
package io.spindle.spl.library.excel;

import org.jspecify.annotations.NullMarked;
