package io.spindle.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.spindle.engine.Settings;
import io.spindle.sql.Database;
import io.spindle.sql.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileTableTest extends InFolder {
  private static final String ALL = "select * from 't.csv'";
  private static final String CLEAN =
      """
      id,shop,day,price,paid
      1,North,2024-01-05,1234.5,true
      2,South,2024-02-29,,false
      """;

  static Stream<String> savedForms() {
    String semicolons = CLEAN.replace(',', ';');
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        semicolons,
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        "sep=:\n" + CLEAN.replace(',', ':'),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n2", "\n\n,,,,\n2") + ",,,,\n  \n",
        CLEAN.replace(",", "\",\"").replaceAll("(?m)^.+$", "\"$0\""),
        "Sales, by shop\n" + CLEAN,
        "Sales;;;;\n;;;;\n" + semicolons,
        "# Exported: 2025-04-16\n# Rows: 2\n" + CLEAN,
        "Details,,,Money,\n" + CLEAN,
        CLEAN.replace("true", "TRUE").replace("false", "False"),
        CLEAN.replace("false", "FALSE"),
        CLEAN.replace(",,", ",n/a,"),
        CLEAN.replace("1234.5", "\"1,234.5\""),
        semicolons.replace("1234.5", "1234,5"),
        semicolons.replace("1234.5", "1.234,5"),
        semicolons.replace("1234.5", "1\u00A0234,5"),
        withDays("05/01/2024", "29/02/2024"),
        withDays("1/5/2024", "2/29/2024"),
        withDays("05.01.2024", "29.02.2024"),
        withDays("2024/01/05", "2024/2/29"),
        withDays("5 Jan 2024", "29-FEB-2024"),
        withDays("\"January 5, 2024\"", "Feb 29 2024"));
  }

  private static String withDays(String first, String second) {
    return CLEAN.replace("2024-01-05", first).replace("2024-02-29", second);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void eachSavedFormGivesTheCleanTable(String text) {
    write("t.csv", text);
    assertThat(columns(ALL))
        .containsExactly(
            "id bigint", "shop text", "day date", "price double precision", "paid boolean");
    assertThat(query(ALL))
        .containsExactly("1|North|2024-01-05|1234.5|t", "2|South|2024-02-29|NULL|f");
  }

  static Stream<Arguments> tables() {
    return Stream.of(
        arguments("a\n007\n12\n", List.of("007", "12")),
        arguments("a\n1.50\nx\n", List.of("1.50", "x")),
        arguments("a\nTrue\nmaybe\n", List.of("True", "maybe")),
        arguments("a\n1/2/2024\nsoon\n", List.of("1/2/2024", "soon")),
        arguments("a\n13/1/2024\n1/13/2024\n", List.of("13/1/2024", "1/13/2024")),
        arguments("a\n01.02.2024\n", List.of("2024-02-01")),
        arguments("a\n1/1/2024\n", List.of("2024-01-01")),
        arguments(
            "a\n1/13/2024 12:05 AM\n1/2/2024\n",
            List.of("2024-01-13 00:05:00", "2024-01-02 00:00:00")),
        arguments(
            "a\n2024-01-05T08:30:00\n2024-01-05 08:30:00.123456\n",
            List.of("2024-01-05 08:30:00", "2024-01-05 08:30:00.123456")),
        arguments("a\n9007199254740993\n0.5\n", List.of("9007199254740993", "0.5")),
        arguments("a,b\n\"1,2\",\" 3 \"\n", List.of("1.2| 3 ")),
        arguments("a,b\n\"1,2\",2.5\n", List.of("1,2|2.5")),
        arguments("a,b\n\"1,2\",x\n\"1,2,3\",y\n", List.of("1,2|x", "1,2,3|y")),
        arguments("a,b\n\"1,500\",2.5\n", List.of("1500|2.5")),
        arguments("a,b\n\"\",\"\"\nx,1\n,\"\"\n", List.of("|NULL", "x|1", "NULL|NULL")),
        arguments("a\n(2.5)\n3\n4-\n-inf\n", List.of("-2.5", "3", "-4", "-Infinity")),
        arguments("a,b\n(1),INF\n(2),INF\n", List.of("(1)|INF", "(2)|INF")),
        arguments("a\n1.2.24\n", List.of("1.2.24")),
        arguments("a\n31.12.49\n01.01.50\n", List.of("2049-12-31", "1950-01-01")),
        arguments("a\n1/13/24\n", List.of("2024-01-13")),
        arguments("a\n05-Jan-24\n", List.of("2024-01-05")),
        arguments("a\n2024-01-05T08:30:00Z\n", List.of("2024-01-05 08:30:00")),
        arguments("a\n2024-01-05T08:30+02:00\n", List.of("2024-01-05T08:30+02:00")),
        arguments("a\n31/01/2024\n31/02/2024\n", List.of("31/01/2024", "31/02/2024")),
        arguments("a\n8:30 PM\n12:00 am\n", List.of("20:30:00", "00:00:00")),
        arguments("a;b\n1.500;2,5\n3;1\n", List.of("1500|2.5", "3|1")),
        arguments("a;b\n1.500;2.5\n", List.of("1.5|2.5")),
        arguments("tags\nx;y\nz\n", List.of("x;y", "z")),
        arguments("a\n1\n\n2\n", List.of("1", "NULL", "2")),
        arguments("a,b,c\n1,2\n", List.of("1|2|NULL")),
        arguments(",value\nx,1\n", List.of("x|1")),
        arguments("land,2019,2020\nFrance,1,2\n", List.of("France|1|2")),
        arguments("1,North\n2,South\n", List.of("1|North", "2|South")),
        arguments("shop,units\nNorth,1\nTotal,1\n", List.of("North|1", "Total|1")),
        arguments("name,tags\nAnn,x|y|z\nBob,x|y|3\n", List.of("Ann|x|y|z", "Bob|x|y|3")),
        arguments("a,b\n", List.of()));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void noValueIsHarmed(String text, List<String> rows) {
    write("t.csv", text);
    assertThat(query(ALL)).isEqualTo(rows);
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(
            withDays("05/01/2024", "06/02/2024"),
            "line 2, column 3: \"05/01/2024\" may be 2024-01-05 or 2024-05-01"),
        arguments("a,b\nx,\"1,234\"\n", "\"1,234\" may be 1234 or 1.234, and no value of b tells"),
        arguments("a,b\n1.234,\"2,5\"\n", "settle it with the option decimal"),
        arguments("a\n13/01/24\n", "may be 2024-01-13 or 2013-01-24"),
        arguments("a;b\nx;1\ny;1,500\n", "line 3, column 2: \"1,500\" may be 1500 or 1.5"),
        arguments(
            CLEAN + "Total,,,1234.5,\n", "line 4, column 1: \"Total\" starts a line of totals"),
        arguments(CLEAN + "(2 rows)\n", "line 4, column 2: missing data"),
        arguments(CLEAN + "3,East,,,,oops\n", "line 4, column 6: the value \"oops\" lies beyond"),
        arguments(CLEAN + "3,\"East,,,\n", "line 4, column 2: the quote that opens"),
        arguments("Staff,,\nfirst,last,town\nAnn,Lee,York\n", "\"Staff\" seems to be a title"),
        arguments("", "t.csv is empty"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void whatCannotBeReadSurelyIsRefusedWithItsPlace(String text, String message) {
    write("t.csv", text);
    assertFails(ALL, "22P02", message);
  }

  static Stream<Arguments> options() {
    return Stream.of(
        arguments("a\n03/04/2024\n", "dates 'dmy'", "2024-04-03"),
        arguments("a\n03/04/2024\n", "dates mdy", "2024-03-04"),
        arguments("a\n03/04/05\n", "dates = 'YMD'", "2003-04-05"),
        arguments("a\n\"1,234\"\n", "decimal '.'", "1234"),
        arguments("a;b\n1,234;1.000\n", "decimal ','", "1.234|1000"),
        arguments("a;b\n03/04/2024;1.50\n", "text 'A, b'", "03/04/2024|1.50"),
        arguments("a::b\n1::x,y\n", "separator '::'", "1|x,y"),
        arguments("x,y\n", "header false", "x|y"),
        arguments("2019,2021\n1,2\n", "header", "1|2"),
        arguments("Staff,,\n\nfirst,last,town\nAnn,Lee,York\n", "skip 2", "Ann|Lee|York"),
        arguments("a,b\n1,2\nTotal,2\n\n(1 row)\r\n\n", "footer 2", "1|2"),
        arguments("a,b\n\"Weird\" Al,2\n", "quotes false", "\"Weird\" Al|2"));
  }

  @ParameterizedTest
  @MethodSource("options")
  void anOptionSettlesWhatTheFileDoesNot(String text, String option, String row) {
    write("t.csv", text);
    assertThat(query(ALL + " (" + option + ") as t")).containsExactly(row);
  }

  @Test
  void aMistakenOptionIsNamed() {
    write("t.csv", CLEAN);
    assertFails(ALL + " (date 'dmy')", "42704", "dates");
    assertFails(ALL + " (dates 'german')", "22023", "one of dmy");
    assertFails(ALL + " (separator ';')", "22P02", "is separated by \",\"");
  }

  @Test
  void aPatternReadsManyFilesWhoseValuesSettleEachOthers() throws IOException {
    Files.createDirectories(folder.resolve("logs/old"));
    write("logs/a.csv", "day,n\n03/04/2024,1\n");
    write("logs/b.CSV", "N;Day;note\n2,5;13/04/2024;x\n");
    write("logs/empty.csv", "");
    write("logs/.hidden.csv", "day,n\n03/04/2024,100\n");
    write("logs/old/c.csv", "day,n\n01/01/2020,7\n");
    write("logs/old/d.tsv", "other\n1\n");
    assertThat(query("select day, note, file from 'logs/*.csv' (filename 'file')"))
        .containsExactly("2024-04-03|NULL|logs/a.csv", "2024-04-13|x|logs/b.CSV");
    assertThat(query("select count(*), sum(n) from 'logs/**/?.csv'")).containsExactly("3|10.5");
    assertFails("select * from 'logs/*.tsv'", "58030", "no file fits logs/*.tsv");
    assertFails("select * from 'logs/old/*'", "22023", "two formats");
    assertFails(
        "select * from 'logs/old/*' (format csv)", "22P02", "logs/old/d.tsv has the columns");
  }

  @Test
  void gzipAndOtherCharsetsAreReadAtAnySizeWithFaultsPlaced() throws IOException {
    String text = "town,n\n" + "Malmö,1\n".repeat(50_000);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(ISO_8859_1));
    }
    Files.write(folder.resolve("t.CSV.GZ"), packed.toByteArray());
    Files.write(folder.resolve("cut.csv.gz"), Arrays.copyOf(packed.toByteArray(), 200));
    Files.write(
        folder.resolve("t.csv"), ("a\n" + "x\r\n".repeat(50_000) + "ö").getBytes(ISO_8859_1));
    assertThat(query("select town, sum(n) from 't.CSV.GZ' (encoding 'latin1') group by 1"))
        .containsExactly("Malmö|50000");
    assertFails("select * from 't.CSV.GZ'", "22P02", "t.CSV.GZ, line 2: the bytes are not UTF-8");
    assertFails("select * from 'cut.csv.gz'", "22P02", "cut short");
    assertFails(ALL + " (encoding 'ascii')", "22P02", "line 50002: the bytes are not US-ASCII");
  }

  @Test
  void aLineOfTooManyFieldsIsRefused() {
    write("t.csv", "a,".repeat(70_000) + "\n");
    assertFails(ALL, "54000", "line 1: the line has more than 65536 fields");
  }

  @Test
  void copyWritesAndLoadsOtherFormatsByColumnName() {
    write("t.csv", CLEAN);
    run("copy (select * from 't.csv' order by shop) to 't.ctx' (key 'shop')");
    run(
        "create table sale (day text, id int, shop varchar(5), price numeric(6,2), paid bool, n int default 7)");
    run("copy sale from 't.ctx'");
    run("copy sale (id) from 't.ctx'");
    assertThat(query("select * from sale where id = 1"))
        .containsExactly("2024-01-05|1|North|1234.50|t|7", "NULL|1|NULL|NULL|NULL|7");
    run("create table narrow (id int)");
    assertFails("copy narrow from 't.ctx'", "42704", "shop");
  }

  @Test
  void aColumnThatIsNotReadIsNotJudged() {
    write("t.csv", withDays("05/01/2024", "06/02/2024"));
    assertThat(query("select SUM(Price) from 't.csv'")).containsExactly("1234.5");
  }

  @Test
  void aTypeErrorNamesTheValueThatMadeAColumnText() {
    write("t.csv", CLEAN + "\n3,East,2024-03-01,#DIV/0!,true\n");
    assertFails(
        "select sum(price) from 't.csv'",
        "42883",
        "t.csv, line 5, column 4: \"#DIV/0!\" makes price a column of text");
  }

  @Test
  void quotesBetweenTabsCountOnlyIfTheyPair() {
    write("excel.txt", "a\tb\n\"x, \"\"y\"\"\"\t1\n");
    write("raw.tsv", "a\tb\n\"Weird\" Al\t1\n");
    assertThat(query("select a from 'excel.txt' union all select a from 'raw.tsv'"))
        .containsExactly("x, \"y\"", "\"Weird\" Al");
  }

  @ParameterizedTest
  @ValueSource(longs = {1 << 20, 1 << 30})
  void theLastRowOfALargeFileHasItsSayInTypesWhetherOrNotTheColumnsFitInMemory(long memory) {
    disconnect();
    connect(Settings.defaults().withMemory(memory));
    write(
        "t.csv", "n,code,day\n" + "1,10,01/02/2024\n,,\n".repeat(100_000) + "0.5,1x,13/02/2024\n");
    assertThat(query("select count(*), sum(n), max(code), min(day) from 't.csv'"))
        .containsExactly("100001|100000.5|1x|2024-02-01");
  }

  @Test
  void aQueryReadsTheFileAsItIsNow() {
    write("t.csv", "a\n1\n");
    assertThat(query(ALL)).containsExactly("1");
    write("t.csv", "b,a\nx,2\n");
    assertThat(query(ALL)).containsExactly("x|2");
  }

  @Test
  void aDatabasesTableIsAStoredFile() {
    try (Database database = Database.open(engine, folder.resolve("db"));
        Session owner = database.connect(folder)) {
      owner.execute(
          "create table book(id int primary key, price numeric(6,2), day date, note text)");
      owner.execute(
          "insert into book values (2, 1.5, '2024-01-05', null), (1, 2, null, 'x'), (3, 0, null, '')");
      owner.execute("delete from book where id = 3");
    }
    assertThat(query("select * from 'db/book.ctx' order by id"))
        .containsExactly("1|2.00|NULL|x", "2|1.50|2024-01-05|NULL");
  }

  @Test
  void otherFilesAreRefused() {
    assertFails(ALL, "58030", "t.csv");
    assertFails("select * from 'book.xls'", "0A000", "save the file as .xlsx");
    assertFails("select * from 'data.bin'", "0A000", "the option format");
  }
}
