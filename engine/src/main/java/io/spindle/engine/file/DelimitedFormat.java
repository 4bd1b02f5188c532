package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.Quoting;
import io.spindle.engine.text.SavedText;
import io.spindle.engine.text.Speller;
import io.spindle.engine.text.Spelling;
import io.spindle.engine.text.StatedLayout;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextOutput;
import io.spindle.engine.text.TextWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Text with a separator between its fields. The one here is only what its extension suggests. */
record DelimitedFormat(List<String> extensions, String separator, Quoting quoting)
    implements FileFormat {
  static final DelimitedFormat CSV = new DelimitedFormat(List.of("csv"), ",", Quoting.CSV);
  static final DelimitedFormat TABS =
      new DelimitedFormat(List.of("tsv", "txt"), "\t", Quoting.NONE);

  @Override
  public Set<String> readOptions() {
    return Set.of(
        "separator", "header", "quotes", "skip", "footer", "dates", "decimal", "text", "encoding");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("separator", "header", "decimal", "encoding");
  }

  @Override
  public boolean allowsGzip() {
    return true;
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    return openAll(List.of(file), null, options, engine);
  }

  @Override
  public TableReader openAll(
      List<DiskFile> files, @Nullable String nameColumn, FileOptions options, Engine engine) {
    TextFormat usual = new TextFormat(separator, quoting, Set.of());
    StatedLayout stated =
        new StatedLayout(
            separatorOf(options).orElse(null),
            options.flag("header").orElse(null),
            options.flag("quotes").orElse(null),
            options.count("skip").stream().boxed().findAny().orElse(null),
            options.count("footer").orElse(0));
    Set<Spelling> spellings = spellingsOf(options);
    Charset charset = options.charset();
    Path scratch = engine.settings().spillFolder();
    List<SavedText> texts =
        engine
            .workers()
            .map(
                files.size(),
                i -> new SavedText(Decoding.asUtf8(files.get(i), charset, scratch), usual, stated));
    return new TextTable(texts, nameColumn, spellings, options.names("text"), engine);
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    TextFormat format =
        new TextFormat(
            separatorOf(options).orElse(separator),
            Quoting.CSV,
            Set.of(TextFormat.Option.SKIP_EMPTY_ROWS));
    char point = options.choice("decimal", ".", ",").orElse(".").charAt(0);
    boolean hasHeader = options.flag("header").orElse(true);
    Speller speller = new Speller(value -> textOf(value, point), Speller.Style.PLAIN, point);
    file.replace(
        TextOutput.bytesOf(
            file,
            options.charset(),
            out ->
                write(new TextWriter(out, format, "\n", false), hasHeader, speller, rows, engine)));
  }

  private static void write(
      TextWriter writer, boolean hasHeader, Speller speller, TableRows rows, Engine engine)
      throws IOException {
    if (hasHeader && !rows.names().isEmpty()) {
      writer.startLine();
      for (String name : rows.names()) {
        writer.field(name, true);
      }
    }
    List<Speller> spellers = Collections.nCopies(rows.names().size(), speller);
    for (Iterator<Source.Data> parts = rows.stream(engine).iterator(); parts.hasNext(); ) {
      writer.lines(parts.next(), spellers, engine.workers());
    }
    writer.endLine();
  }

  private static Set<Spelling> spellingsOf(FileOptions options) {
    Set<Spelling> allowed = EnumSet.complementOf(EnumSet.of(Spelling.AS_WRITTEN));
    options
        .choice("decimal", ".", ",")
        .ifPresent(
            mark ->
                allowed.remove(mark.equals(".") ? Spelling.DECIMAL_COMMA : Spelling.DECIMAL_POINT));
    Map<String, Spelling> orders =
        Map.of(
            "dmy",
            Spelling.DAY_FIRST,
            "mdy",
            Spelling.MONTH_FIRST,
            "ymd",
            Spelling.SHORT_YEAR_FIRST);
    options
        .choice("dates", "dmy", "mdy", "ymd")
        .ifPresent(
            order -> {
              allowed.removeAll(orders.values());
              allowed.add(orders.get(order));
            });
    return allowed;
  }

  /** A tab is hard to type in a shell or in SQL, so it may be written with a backslash. */
  private static Optional<String> separatorOf(FileOptions options) {
    return options.text("separator").map(given -> given.equals("\\t") ? "\t" : given);
  }

  private static String textOf(Object value, char point) {
    String text = ColumnType.textOf(value);
    if (value instanceof Double number
        && text.contains("E")
        && Speller.Style.PLAIN.hasNoExponent(number)) {
      BigDecimal plain = new BigDecimal(text);
      text = plain.setScale(Math.max(1, plain.stripTrailingZeros().scale())).toPlainString();
    }
    return value instanceof Number ? text.replace('.', point) : text;
  }
}
