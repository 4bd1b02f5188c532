package io.spindle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertTest {
  private static final String CLEAN =
      "ID,NAME,PRICE,DAY\n2,\"b, c\",2.5,2024-02-29\n1,=1+1,,2024-01-31\n3,007,-0.25,\n";

  @TempDir Path folder;

  @BeforeEach
  void writeTable() throws IOException {
    Files.writeString(folder.resolve("t.csv"), CLEAN);
  }

  private Outcome convert(String... args) {
    String[] line = new String[args.length + 1];
    line[0] = "convert";
    System.arraycopy(args, 0, line, 1, args.length);
    return Outcome.ofCommand(folder, line);
  }

  private String textOf(String name) throws IOException {
    assertThat(convert(name, "back.csv").status()).isZero();
    return Files.readString(folder.resolve("back.csv"));
  }

  @Test
  void anyFormatConvertsToAnyOther() throws IOException {
    String expected = textOf("t.csv");
    assertThat(expected).isEqualTo(CLEAN);
    for (String from : RoundTripTest.EXTENSIONS) {
      assertThat(convert("t.csv", "a." + from).out()).isEqualTo("a." + from + ": 3 rows\n");
      for (String to : RoundTripTest.EXTENSIONS) {
        assertThat(convert("a." + from, "b." + to).err()).isEmpty();
        assertThat(textOf("b." + to)).as("%s to %s", from, to).isEqualTo(expected);
      }
    }
  }

  @Test
  void anOrderSortsAndBecomesTheKeyOfAStoredTable() throws IOException {
    convert("t.csv", "t.ctx", "--order-by", "day,id");
    convert("t.csv", "t.jsonl", "--order-by", "ID desc");

    assertThat(Outcome.ofCommand(folder, "inspect", "t.ctx").out()).contains("Order: DAY, ID");
    assertThat(textOf("t.ctx").lines().skip(1).map(line -> line.split(",", -1)[1]))
        .containsExactly("3", "1", "2");
    assertThat(textOf("t.jsonl").lines().skip(1).map(line -> line.charAt(0)))
        .containsExactly('3', '2', '1');
  }

  @Test
  void optionsSettleDoubtsAndShapeTheTarget() throws IOException {
    Files.writeString(folder.resolve("d.csv"), "day,x\n03/04/2024,1.5\n");

    Outcome doubtful = convert("d.csv", "e.csv");
    convert(
        "d.csv", "e.csv", "--read", "dates=dmy", "--write", "separator=;", "--write", "decimal=,");

    assertThat(doubtful.status()).isEqualTo(1);
    assertThat(doubtful.err()).contains("d.csv, line 2, column 1", "dates");
    assertThat(folder.resolve("e.csv")).hasContent("day;x\n2024-04-03;1,5\n");
  }

  @Test
  void aFailureLeavesTheTargetAsItWas() throws IOException {
    Files.writeString(folder.resolve("bad.csv"), "a,b\n1,2\n3,\"4\n");

    for (String extension : RoundTripTest.EXTENSIONS) {
      String target = "kept." + extension;
      convert("t.csv", target);
      byte[] before = Files.readAllBytes(folder.resolve(target));

      assertThat(convert("bad.csv", target).err()).contains("bad.csv, line 3");
      assertThat(convert("t.csv", target, "--order-by", "nme").err()).contains("nme", "NAME");
      assertThat(folder.resolve(target)).hasBinaryContent(before);
    }
  }

  @Test
  void aFileMayBeSortedOntoItself() throws IOException {
    convert("t.csv", "t.csv", "--order-by", "id");

    assertThat(Files.readAllLines(folder.resolve("t.csv")).stream().map(line -> line.charAt(0)))
        .containsExactly('I', '1', '2', '3');
  }
}
