package io.spindle.engine.text;

import org.jspecify.annotations.Nullable;

/**
 * What a user says of a text's layout. Whatever is null is found from its first lines.
 *
 * @param skip how many lines stand above the header
 * @param footer how many lines at the end, apart from blank ones, are no records
 */
public record StatedLayout(
    @Nullable String separator,
    @Nullable Boolean hasHeader,
    @Nullable Boolean hasQuotes,
    @Nullable Integer skip,
    int footer) {
  public static final StatedLayout NOTHING = new StatedLayout(null, null, null, null, 0);
}
