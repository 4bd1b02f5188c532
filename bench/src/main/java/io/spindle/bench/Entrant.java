package io.spindle.bench;

/** Whatever has a column in the results. Its text is the heading. */
sealed interface Entrant permits Contender, Pandas {}
