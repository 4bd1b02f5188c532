/** Other databases, through JDBC: named sources, transactions, reading and writing back. */
@NullMarked
package io.spindle.engine.database;

import org.jspecify.annotations.NullMarked;
