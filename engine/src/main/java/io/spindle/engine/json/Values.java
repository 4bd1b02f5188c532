package io.spindle.engine.json;

import io.spindle.engine.text.ColumnReader;
import org.jspecify.annotations.Nullable;

/**
 * A key's values in one piece. Nulls and absent keys take no room.
 *
 * @param rows the row of each value in the piece, or null if every row has one
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Values(Kinds.Form form, ColumnReader.Part part, int count, int @Nullable [] rows) {}
