/** What PostgreSQL does better than plain JDBC: COPY in both directions, and shared snapshots. */
@NullMarked
package io.spindle.connectors.postgres;

import org.jspecify.annotations.NullMarked;
