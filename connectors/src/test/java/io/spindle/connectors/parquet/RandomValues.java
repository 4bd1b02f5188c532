package io.spindle.connectors.parquet;

import io.spindle.engine.column.Fields;
import io.spindle.engine.column.Store;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.value.Blob;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makers of the random values of one column. */
final class RandomValues {
  private static final List<Object> EDGE_INTEGERS =
      List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L);
  private static final List<Object> EDGE_FLOATS =
      List.of(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.0, 1.5, Double.MAX_VALUE);
  private static final List<Object> EDGE_STRINGS =
      List.of("", "a", "é", "\uFFFD", "\uD83D\uDE00", "\uD83D\uDE00z", "z".repeat(300));

  private RandomValues() {}

  static Supplier<Object> nested(Random random, int depth) {
    if (depth == 0 || random.nextBoolean()) {
      return scalar(random);
    }
    Supplier<Object> first = nested(random, depth - 1);
    Supplier<Object> second = nested(random, depth - 1);
    Fields fields = new Fields(List.of("a", "b.c"));
    return withNulls(
        random,
        random.nextBoolean()
            ? () -> Sequence.of(Stream.generate(first).limit(random.nextInt(4)).toArray())
            : () -> Store.loneRecord(fields, new Object[] {first.get(), second.get()}));
  }

  static Supplier<Object> scalar(Random random) {
    Supplier<Object> maker = ofOneType(random);
    List<Object> few = Stream.generate(maker).limit(1 + random.nextInt(20)).toList();
    return withNulls(random, random.nextBoolean() ? maker : oneOf(few, random));
  }

  private static Supplier<Object> ofOneType(Random random) {
    int scale = random.nextInt(21);
    int bits = 1 + random.nextInt(120);
    long nanos = random.nextBoolean() ? 1 : 1000;
    return switch (random.nextInt(14)) {
      case 0 -> random::nextBoolean;
      case 1 -> () -> random.nextLong() >> (bits % 64);
      case 2 -> oneOf(EDGE_INTEGERS, random);
      case 3 -> random::nextGaussian;
      case 4 -> () -> random.nextInt(-9999, 9999) / 100.0;
      case 5 -> oneOf(EDGE_FLOATS, random);
      case 6, 7 ->
          () ->
              new BigDecimal(
                  new BigInteger(bits, random).subtract(BigInteger.ONE.shiftLeft(bits - 1)), scale);
      case 8 -> () -> Long.toString(random.nextLong() >> (bits % 64), 36);
      case 9 -> oneOf(EDGE_STRINGS, random);
      case 10 -> () -> LocalDate.ofEpochDay(random.nextInt(-800_000, 3_000_000));
      case 11 ->
          () -> LocalTime.MIDNIGHT.plusNanos(random.nextLong(86_400_000_000_000L / nanos) * nanos);
      case 12 -> () -> LocalDate.EPOCH.atStartOfDay().plusNanos(random.nextLong() / nanos * nanos);
      default -> () -> new Blob(ByteBuffer.wrap(new BigInteger(bits, random).toByteArray()));
    };
  }

  private static Supplier<Object> oneOf(List<Object> values, Random random) {
    return () -> values.get(random.nextInt(values.size()));
  }

  private static Supplier<Object> withNulls(Random random, Supplier<Object> maker) {
    double share = new double[] {0, 0, 0.01, 0.3, 0.9, 1}[random.nextInt(6)];
    return () -> random.nextDouble() < share ? null : maker.get();
  }
}
