/** JSON: tables in files, read in parallel straight into columns, and single values as text. */
@NullMarked
package io.spindle.engine.json;

import org.jspecify.annotations.NullMarked;
