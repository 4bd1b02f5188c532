package io.spindle.spl;

import io.spindle.spl.interpreter.ScriptFunctions;
import io.spindle.spl.library.Comparisons;
import io.spindle.spl.library.Conditionals;
import io.spindle.spl.library.Console;
import io.spindle.spl.library.Loops;
import io.spindle.spl.library.OuterLoops;
import io.spindle.spl.library.cursor.Cursors;
import io.spindle.spl.library.excel.Excel;
import io.spindle.spl.library.scalar.Bits;
import io.spindle.spl.library.scalar.Characters;
import io.spindle.spl.library.scalar.Conversions;
import io.spindle.spl.library.scalar.DateArithmetic;
import io.spindle.spl.library.scalar.DateConstructors;
import io.spindle.spl.library.scalar.DateParts;
import io.spindle.spl.library.scalar.DateSeries;
import io.spindle.spl.library.scalar.Digits;
import io.spindle.spl.library.scalar.Encodings;
import io.spindle.spl.library.scalar.Formatting;
import io.spindle.spl.library.scalar.Json;
import io.spindle.spl.library.scalar.Magnitudes;
import io.spindle.spl.library.scalar.Mathematics;
import io.spindle.spl.library.scalar.NumberTheory;
import io.spindle.spl.library.scalar.Randomness;
import io.spindle.spl.library.scalar.RegularExpressions;
import io.spindle.spl.library.scalar.Rewriting;
import io.spindle.spl.library.scalar.Splitting;
import io.spindle.spl.library.scalar.Substrings;
import io.spindle.spl.library.scalar.TypeTests;
import io.spindle.spl.library.sql.Connections;
import io.spindle.spl.library.statistics.Fitting;
import io.spindle.spl.library.statistics.Similarity;
import io.spindle.spl.library.stored.MasterDetail;
import io.spindle.spl.library.stored.StoredFiles;
import io.spindle.spl.library.stored.TableReads;
import io.spindle.spl.library.stored.TableWrites;
import io.spindle.spl.library.table.TableFamilies;
import io.spindle.spl.library.text.FileNames;
import io.spindle.spl.library.text.Folders;
import io.spindle.spl.library.text.TextFiles;
import io.spindle.spl.library.xml.Xml;
import io.spindle.spl.runtime.Catalog;
import java.util.List;

/** Every function that Spindle has. */
public final class Library {
  private static final Catalog CATALOG =
      new Catalog(
          List.of(
              Loops.FAMILY,
              OuterLoops.FAMILY,
              Conditionals.FAMILY,
              ScriptFunctions.FAMILY,
              Console.FAMILY,
              Comparisons.FAMILY,
              TableFamilies.SEQUENCES,
              TableFamilies.LOOPS,
              TableFamilies.SELECTING,
              TableFamilies.AGGREGATES,
              TableFamilies.TABLES,
              TableFamilies.GROUPING,
              Conversions.FAMILY,
              Formatting.FAMILY,
              TypeTests.FAMILY,
              Magnitudes.FAMILY,
              Mathematics.FAMILY,
              NumberTheory.FAMILY,
              Bits.FAMILY,
              Digits.FAMILY,
              Randomness.FAMILY,
              Substrings.FAMILY,
              Rewriting.FAMILY,
              Splitting.FAMILY,
              RegularExpressions.FAMILY,
              Characters.FAMILY,
              Encodings.FAMILY,
              DateConstructors.FAMILY,
              DateParts.FAMILY,
              DateArithmetic.FAMILY,
              DateSeries.FAMILY,
              FileNames.FAMILY,
              TextFiles.FAMILY,
              Folders.FAMILY,
              Excel.FAMILY,
              Cursors.FAMILY,
              StoredFiles.FAMILY,
              TableReads.FAMILY,
              TableWrites.FAMILY,
              MasterDetail.FAMILY,
              Connections.FAMILY,
              Similarity.FAMILY,
              Fitting.FAMILY,
              Xml.FAMILY,
              Json.FAMILY));

  private Library() {}

  public static Catalog catalog() {
    return CATALOG;
  }
}
