/**
 * Parquet files. Hardwood parses and writes the metadata and the encodings. Its own readers and
 * writers are not used, since they start threads and hold rows outside the engine's limits.
 */
@NullMarked
package io.spindle.connectors.parquet;

import org.jspecify.annotations.NullMarked;
