package io.spindle.connectors.parquet;

import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.table.Pruning;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.OpenedFile;
import io.spindle.engine.work.Memory;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Parquet file's columns, whose types its footer gives. */
final class ParquetTable implements TableReader, Source {
  private final OpenedFile file;
  private final Footer footer;
  private final Field.Struct root;
  private final List<LeafType> types;
  private final Memory memory;

  private ParquetTable(OpenedFile file, Footer footer, boolean binaryIsText, Memory memory) {
    this.file = file;
    this.footer = footer;
    this.root = Field.rootOf(footer.schema());
    this.types =
        footer.schema().getColumns().stream()
            .map(column -> LeafType.of(column, binaryIsText))
            .toList();
    this.memory = memory;
  }

  static ParquetTable open(DiskFile file, boolean binaryIsText, Memory memory) {
    OpenedFile opened = OpenedFile.of(file);
    Footer footer = Footer.read(opened, memory);
    return Faults.decoding(
        file.name(), "the schema", () -> new ParquetTable(opened, footer, binaryIsText, memory));
  }

  @Override
  public Source source() {
    return this;
  }

  @Override
  public TypedSource typed(List<Integer> columns) {
    return TypedSource.of(
        this,
        columns,
        column ->
            field(column) instanceof Field.Leaf leaf ? typeOf(leaf).type() : ColumnType.AS_JSON);
  }

  @Override
  public List<String> columnNames() {
    return root.names().names();
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    Column.checkSize(rowCount().orElseThrow());
    Data all = segments(Request.of(columns), workers).next(Long.MAX_VALUE);
    return all == null ? Segmenting.empty(columns.size()) : all;
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    Pruning pruning = new Pruning(request);
    List<Integer> kept =
        IntStream.range(0, groups().size())
            .filter(
                group -> rowsIn(group) > 0 && !pruning.excludes(column -> rangeOf(group, column)))
            .boxed()
            .toList();
    return new GroupScan(this, kept, request.indexes(), workers);
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return (long)
        IntStream.range(0, groups().size())
            .mapToDouble(
                group -> columns.stream().mapToDouble(column -> weigh(group, column, _ -> 0)).sum())
            .sum();
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(groups().stream().mapToLong(RowGroup::numRows).sum());
  }

  @Override
  public boolean skipsRows() {
    return true;
  }

  @Override
  public String describe() {
    return String.format(Locale.ROOT, "%s (%,d rows)", file.name(), rowCount().orElseThrow());
  }

  OpenedFile file() {
    return file;
  }

  Memory memory() {
    return memory;
  }

  Field field(int column) {
    return root.fields().get(column);
  }

  long rowsIn(int group) {
    return groups().get(group).numRows();
  }

  LeafCursor cursor(int group, Field.Leaf leaf, LongConsumer holding) {
    return new LeafCursor(leaf, schemaOf(leaf), typeOf(leaf), chunk(group, leaf), holding);
  }

  /**
   * Roughly the memory that a column of a row group takes once it is read.
   *
   * @param entryBytes gives the usual length of a string in a chunk's dictionary
   */
  double weigh(int group, int column, ToDoubleFunction<ColumnChunk> entryBytes) {
    int overhead = field(column) instanceof Field.Leaf ? 0 : LeafType.BOXED_BYTES;
    return field(column)
        .leaves()
        .mapToDouble(
            leaf -> {
              ColumnChunk chunk = chunk(group, leaf);
              double values = (double) chunk.metaData().numValues();
              return values * (overhead + (mayBeBoxed(leaf) ? LeafType.BOXED_BYTES : Long.BYTES))
                  + (typeOf(leaf) instanceof LeafType.Words
                      ? 0
                      : stringBytes(chunk, schemaOf(leaf), entryBytes));
            })
        .sum();
  }

  private static double stringBytes(
      ColumnChunk chunk, ColumnSchema column, ToDoubleFunction<ColumnChunk> entryBytes) {
    ColumnMetaData about = chunk.metaData();
    if (column.type() != PhysicalType.BYTE_ARRAY) {
      return (double) about.numValues() * PageValues.widthOf(column);
    }
    Long exact =
        about.sizeStatistics() == null
            ? null
            : about.sizeStatistics().unencodedByteArrayDataBytes();
    return Math.max(
        (double) about.totalUncompressedSize(),
        exact != null
            ? exact.doubleValue()
            : (double) about.numValues() * entryBytes.applyAsDouble(chunk));
  }

  private boolean mayBeBoxed(Field.Leaf leaf) {
    return switch (schemaOf(leaf).logicalType()) {
      case LogicalType.DecimalType(int precision, int _) -> precision > Lanes.MAX_SCALE;
      case LogicalType.TimeType(boolean _, LogicalType.TimeUnit unit) ->
          unit == LogicalType.TimeUnit.NANOS;
      case LogicalType.TimestampType(boolean _, LogicalType.TimeUnit unit) ->
          unit == LogicalType.TimeUnit.NANOS;
      case LogicalType.IntType(int bits, boolean isSigned) -> bits == Long.SIZE && !isSigned;
      case LogicalType.UuidType _ -> true;
      case null, default ->
          typeOf(leaf).type().mixed() || schemaOf(leaf).type() == PhysicalType.INT96;
    };
  }

  private Pruning.@Nullable Range rangeOf(int group, int column) {
    if (!(field(column) instanceof Field.Leaf leaf)) {
      return null;
    }
    List<ColumnOrder> orders = footer.metadata().columnOrders();
    boolean isOrdered =
        leaf.number() < orders.size() && orders.get(leaf.number()) != ColumnOrder.UNKNOWN;
    return Bounds.of(chunk(group, leaf).metaData(), schemaOf(leaf), typeOf(leaf), isOrdered);
  }

  private List<RowGroup> groups() {
    return footer.metadata().rowGroups();
  }

  private ColumnChunk chunk(int group, Field.Leaf leaf) {
    return groups().get(group).columns().get(leaf.number());
  }

  private ColumnSchema schemaOf(Field.Leaf leaf) {
    return footer.schema().getColumn(leaf.number());
  }

  private LeafType typeOf(Field.Leaf leaf) {
    return types.get(leaf.number());
  }
}
