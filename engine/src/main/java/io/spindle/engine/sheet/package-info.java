/** What a front end may ask of a spreadsheet. The connectors' jar does the work. */
@NullMarked
package io.spindle.engine.sheet;

import org.jspecify.annotations.NullMarked;
