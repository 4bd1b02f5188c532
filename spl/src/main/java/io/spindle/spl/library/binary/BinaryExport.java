package io.spindle.spl.library.binary;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.table.Schema;
import io.spindle.engine.storage.table.Transaction;
import io.spindle.engine.storage.table.Transaction.Start;
import io.spindle.engine.storage.table.Version;
import io.spindle.engine.text.DiskFile;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.syntax.Syntax;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a binary file, which stays as it was until the last batch has come.
 *
 * @param inParts whether the batches have a last field more, whose equal neighbours stay together
 */
record BinaryExport(DiskFile file, boolean appending, boolean inParts) {
  private static final String PART_FIELD = "(part)";

  /** Writes a call's {@code A}, or its columns {@code x:F} of that. */
  void write(Call call, @Nullable Argument parts, Frame frame) {
    List<Syntax> further =
        parts == null ? null : List.of(parts.syntax(), new Clauses(call).name(PART_FIELD));
    Outgoing.write(call, further, file.name(), frame, rows -> write(rows, frame));
  }

  private void write(TableRows rows, Frame frame) {
    List<String> given = rows.names();
    List<String> fields = given.subList(0, given.size() - (inParts ? 1 : 0));
    OpenFiles files = OpenFiles.of(frame);
    files.change(
        List.of(file),
        appending ? Start.EXISTING_OR_EMPTY : Start.EMPTY,
        transactions -> {
          Transaction transaction = transactions.getFirst();
          List<String> columns = prepare(transaction, fields);
          Iterator<Source.Data> parts =
              rows.stream(frame.session().engine())
                  .map(part -> Records.exactly(Records.table(given, part), columns, file.name()))
                  .iterator();
          if (parts.hasNext()) {
            transaction.append(Version.MAIN, parts, false);
          }
          return file;
        });
    files.commit(file);
  }

  /** Defines the table unless it has fields already, and gives the names of its columns. */
  private List<String> prepare(Transaction transaction, List<String> fields) {
    Schema schema = transaction.schema(Version.MAIN);
    if (schema == null || (schema.fields().isEmpty() && !fields.isEmpty())) {
      schema = new Schema(fields, 0, inParts ? fields.size() : Schema.NO_PARTS, Map.of());
      transaction.define(Version.MAIN, schema);
    }
    if (inParts != schema.columns() > schema.fields().size()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "%s was written %s an expression for its parts, so records are added in the same way"
              .formatted(file.name(), inParts ? "without" : "with"));
    }
    return Stream.concat(schema.fields().stream(), Stream.of(PART_FIELD))
        .limit(schema.columns())
        .toList();
  }
}
