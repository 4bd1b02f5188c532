package io.spindle.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.spl.library.sql.Connections;
import java.nio.file.Files;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptTest extends Connected {
  @Test
  void anExpressionTakesParameters() throws SQLException {
    PreparedStatement expression = connection.prepareStatement("=?.select(~>?).(\"?\"/~)");
    expression.setObject(1, List.of(1, 5, 9));
    expression.setInt(2, 4);
    assertThat(rows(expression.executeQuery(), "Field")).containsExactly("?5", "?9");
    assertThat(query("==3\n=A1*2")).containsExactly("6");
    assertThat(query("=[1,\"a\",null,[2]]")).containsExactly("1", "a", "null", "[2]");
    assertThat(query("=[{a:1,b:2},null,{a:3,b:4}]")).containsExactly("1|2", "null|null", "3|4");
    assertThat(firstRow("=1.5").getMetaData().getColumnType(1)).isEqualTo(Types.DOUBLE);
  }

  @Test
  void aScriptGivesAResultSetForEachValueItReturns() throws Exception {
    Files.writeString(
        folder.resolve("squares.spl"),
        "#count=2\n#label=none\n=count.new(~:N,~*~:SQUARE)\nreturn A1,label,[7,8]");
    CallableStatement call = connection.prepareCall("{call squares(?, 'it''s ?')}");
    call.setInt(1, 3);
    assertThat(call.execute()).isTrue();
    assertThat(rows(call.getResultSet(), "SQUARE")).containsExactly("1", "4", "9");
    assertThat(call.getMoreResults()).isTrue();
    assertThat(rows(call.getResultSet())).containsExactly("it's ?");
    assertThat(call.getMoreResults()).isTrue();
    assertThat(rows(call.getResultSet())).containsExactly("7", "8");
    assertThat(call.getMoreResults()).isFalse();
    assertThat(query("call squares")).containsExactly("1|1", "2|4");
    assertFails(SQLException.class, "58030", () -> query("call missing()"));
  }

  @Test
  void aCursorIsReadOnDemand() throws SQLException {
    ResultSet results = firstRow("=to(300000).cursor().new(~:N,if(~>299999,\"a\"*\"b\",~):M)");
    assertThat(results.getInt("M")).isEqualTo(1);
    assertThatThrownBy(() -> rows(results)).isInstanceOf(SQLException.class);
    assertThatThrownBy(results::next).isInstanceOf(SQLException.class);
    assertThat(query("=to(5000).cursor().new(~:N)")).hasSize(5000).endsWith("5000");
  }

  @Test
  void sqlRunsOverFilesInAScript() throws Exception {
    Files.writeString(
        folder.resolve("2024.csv"), "CLIENT,AMOUNT\nARC,40\nBOW,500\nARC,780\nCOG,7\n");
    Files.writeString(
        folder.resolve("clients.csv"), "CLIENT,NAME\nARC,Arc Tools\nBOW,Bow Marine\n");
    assertThat(
            query(
                "==50\n$select CLIENT,sum(AMOUNT) as Total from 2024.csv where AMOUNT>? group by CLIENT order by 1;A1\nreturn A2.(CLIENT/Total)"))
        .containsExactly("ARC780", "BOW500");
    assertThat(
            query(
                "=connect().query(\"select c.NAME from 2024.csv i join clients.csv c on i.CLIENT=c.CLIENT where AMOUNT>? order by AMOUNT\",400).(NAME)"))
        .containsExactly("Bow Marine", "Arc Tools");
    assertThat(query("$select count(*) from 2024.csv, clients.csv")).containsExactly("8");
    assertThat(
            query(
                "=[[40,7],[]].(connect().query@1(\"select count(*) from 2024.csv where AMOUNT not in (?)\",~))"))
        .containsExactly("2", "4");
    assertThat(
            query(
                "=connect@l().cursor(\"select AMOUNT from 2024.csv\").select(amount>100).total(sum(amount))"))
        .containsExactly("1280");
    assertThat(
            query(
                "==[50,600]\nfork A1\treturn connect().query(\"select * from 2024.csv where AMOUNT>?\",A2).len()\nreturn A2"))
        .containsExactly("2", "1");
    assertThat(query("=connect().query@id(\"select 1.5\").(typeof(~))")).containsExactly("float");
    assertThat(query("=connect().query(\"select * from clients.csv where false\").fname()"))
        .containsExactly("CLIENT", "NAME");
  }

  @Test
  void theExamplesOfTheSqlFunctionsHold() throws Exception {
    Files.writeString(folder.resolve("cities.csv"), "CITY\nKobe\nLyon\nOslo\n");
    assertThat(
            Connections.FAMILY.functions().stream()
                .flatMap(function -> function.examples().stream())
                .filter(example -> example.expression().startsWith("connect()")))
        .isNotEmpty()
        .allSatisfy(
            example ->
                assertThat(query("=json([" + example.expression() + "])"))
                    .containsExactly("[" + example.result() + "]"));
  }

  @Test
  void aFailureOfSqlNamesItsCell() {
    assertThatThrownBy(() -> query("==1\n$select nothing"))
        .hasMessageContainingAll("cell A2", "nothing");
    assertThatThrownBy(() -> query("=connect().query(\"select ?\")"))
        .hasMessageContaining("is given 0");
    assertThatThrownBy(() -> query("=connect().query(\"drop table t\")"))
        .hasMessageContaining("only be a query");
    assertThatThrownBy(() -> query("=db=connect(),db.close(),db.query(\"select 1\")"))
        .hasMessageContaining("closed");
  }
}
