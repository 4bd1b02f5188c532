/** SQL for scripts, over files and in other databases. */
@NullMarked
package io.spindle.spl.library.sql;

import org.jspecify.annotations.NullMarked;
