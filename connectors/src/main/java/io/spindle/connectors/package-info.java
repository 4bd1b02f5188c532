/** Formats and databases that need large libraries. The engine finds them by the service loader. */
@NullMarked
package io.spindle.connectors;

import org.jspecify.annotations.NullMarked;
