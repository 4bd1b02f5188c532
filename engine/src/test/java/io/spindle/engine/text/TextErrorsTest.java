package io.spindle.engine.text;

import static io.spindle.engine.text.Reading.csv;
import static io.spindle.engine.text.Reading.open;
import static io.spindle.engine.text.Reading.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextErrorsTest {
  @TempDir Path folder;

  @Test
  void faultsNameTheLineAndColumn() {
    assertRefused(
        "A,B\n\"1\n\",2\r\n3,4,5",
        csv(),
        "t.csv, line 4, column 3: the value \"5\" lies beyond the 2 fields");
    assertRefused(
        "A,B\n1,\"open\n2,3\n",
        csv(),
        "t.csv, line 2, column 2: the quote that opens this field is not closed");
    assertRefused(
        "A,B\r\"a\"b,1", csv(), "t.csv, line 2, column 1: \"b,1\" follows the closing quote");
    assertRefused(
        "\"a\nb\"",
        new TextFormat(",", Quoting.BACKSLASH, Set.of()),
        "@o allows line ends in quotes");
    assertRefused(
        "A,B\n1",
        csv(Option.REFUSE_MISFITS, Option.SHORT_IS_MISFIT),
        "line 2, column 2: the line has 1 of 2 fields");
    assertRefused(
        "N\n1\nten",
        csv(Option.REFUSE_MISFITS),
        "line 3, column 1: \"ten\" does not fit the declared type, integer",
        new TextField("N", FieldType.INTEGER));
  }

  @Test
  void titleAboveTheHeaderIsPointedOut() {
    assertRefused(
        "Sales,,\n,,\nID,CITY,TOTAL\n1,Oslo,20", csv(), "line 1: \"Sales\" seems to be a title");
  }

  @Test
  void anotherSeparatorIsPointedOut() {
    assertRefused(
        "A;B\n1,5;2",
        csv(Option.CHECK_SEPARATOR),
        "line 1: the header \"A;B\" is separated by \";\"");
    assertRefused("\"A\";\"B\"\n1;2", csv(Option.CHECK_SEPARATOR), "is the separator \";\"?");
    assertRefused(
        "A|B\n1|2",
        csv(),
        "no field A; the header seems to be separated by \"|\"",
        new TextField("A", FieldType.ANY));
    assertThat(rows(open("A|B\n1|2", csv()))).containsExactly(List.of("1|2"));
    assertThat(rows(open("size; in cm\n1", csv(Option.CHECK_SEPARATOR))))
        .containsExactly(List.of(1L));
  }

  @Test
  void anUnknownFieldGetsASuggestion() {
    assertRefused(
        "AMOUNT,B\n",
        csv(),
        "t.csv: no field AMONT; did you mean AMOUNT?",
        new TextField("AMONT", FieldType.ANY));
    assertRefused("A,B\n", csv(), "no field #3", new TextField("#3", FieldType.ANY));
  }

  @Test
  void bytesOfAnotherCharsetAreRefusedUntilItIsNamed() throws IOException {
    DiskFile file = file("A,B\n1,x\n2,Malmö\n3,y,z".getBytes(ISO_8859_1));
    assertThatThrownBy(() -> openFile(file).read(List.of(), Workers.CALLER))
        .hasMessageContainingAll("line 3", "not UTF-8", "name the file's charset");
    assertThatThrownBy(() -> Decoding.readAll(file, US_ASCII))
        .hasMessageContainingAll("line 3", "not US-ASCII");
    DiskFile wide = file("A\nŁ".getBytes(UTF_16LE));
    assertThatThrownBy(() -> openFile(wide)).hasMessageContaining("name the file's charset");
    assertThat(rows(openFile(Decoding.asUtf8(wide, UTF_16LE, folder))))
        .containsExactly(List.of("Ł"));
  }

  @Test
  void aFileThatChangedAfterOpeningIsRefused() throws IOException {
    DiskFile file = file("A\n1".getBytes(UTF_8));
    TextSource source = openFile(file);
    file.replace(out -> out.write("A\n2".getBytes(UTF_8)));
    assertThatThrownBy(() -> rows(source))
        .hasMessage("t.csv changed after it was opened for reading");
  }

  @Test
  void aMissingFileOrAFolderIsNamed() {
    assertThatThrownBy(() -> openFile(new DiskFile("no.csv", folder.resolve("no.csv"))))
        .hasMessage("cannot read no.csv: there is no such file");
    assertThatThrownBy(() -> openFile(new DiskFile("in", folder)))
        .hasMessage("cannot read in: it is a folder");
  }

  @Test
  void aFailedWriteLeavesTheFileAndNothingElse() throws IOException {
    DiskFile file = file("old".getBytes(UTF_8));
    DiskFile.Writing failing =
        out -> {
          out.write('x');
          throw new IOException("disk full");
        };
    assertThatThrownBy(() -> file.replace(failing)).hasMessage("cannot write t.csv: disk full");
    assertThatThrownBy(() -> file.append(failing)).hasMessage("cannot write t.csv: disk full");
    assertThat(file.path()).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }

  private DiskFile file(byte[] bytes) throws IOException {
    return new DiskFile("t.csv", Files.write(folder.resolve("t.csv"), bytes));
  }

  private static TextSource openFile(DataFile file) {
    return TextSource.open(file, csv(), List.of(), Segment.WHOLE);
  }

  private static void assertRefused(
      String text, TextFormat format, String message, TextField... fields) {
    assertThatThrownBy(() -> rows(open(text, format, fields)))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }
}
