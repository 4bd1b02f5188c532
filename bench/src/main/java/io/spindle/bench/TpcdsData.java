package io.spindle.bench;

import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The tables of TPC-DS. */
final class TpcdsData {
  /** A table whose key is its first column, and how the names of columns that refer to it end. */
  private record Dimension(Table table, String ending) {}

  private static final List<Dimension> DIMENSIONS =
      List.of(
          new Dimension(Table.DATE_DIM, "_date_sk"),
          new Dimension(Table.TIME_DIM, "_time_sk"),
          new Dimension(Table.ITEM, "_item_sk"),
          new Dimension(Table.INCOME_BAND, "_income_band_sk"),
          new Dimension(Table.HOUSEHOLD_DEMOGRAPHICS, "_hdemo_sk"),
          new Dimension(Table.CUSTOMER_DEMOGRAPHICS, "_cdemo_sk"),
          new Dimension(Table.CUSTOMER_ADDRESS, "_addr_sk"),
          new Dimension(Table.CUSTOMER, "_customer_sk"),
          new Dimension(Table.CALL_CENTER, "_call_center_sk"),
          new Dimension(Table.CATALOG_PAGE, "_catalog_page_sk"),
          new Dimension(Table.PROMOTION, "_promo_sk"),
          new Dimension(Table.REASON, "_reason_sk"),
          new Dimension(Table.SHIP_MODE, "_ship_mode_sk"),
          new Dimension(Table.STORE, "_store_sk"),
          new Dimension(Table.WAREHOUSE, "_warehouse_sk"),
          new Dimension(Table.WEB_PAGE, "_web_page_sk"),
          new Dimension(Table.WEB_SITE, "_web_site_sk"));

  private TpcdsData() {}

  static List<SqlSuite.Table> tables() {
    return Stream.concat(
            DIMENSIONS.stream()
                .map(Dimension::table)
                .map(table -> of(table, table.getColumns()[0].getName())),
            Stream.of(
                of(Table.INVENTORY, "inv_date_sk, inv_item_sk, inv_warehouse_sk"),
                of(Table.STORE_SALES, "ss_item_sk, ss_ticket_number"),
                of(Table.STORE_RETURNS, "sr_item_sk, sr_ticket_number"),
                of(Table.CATALOG_SALES, "cs_item_sk, cs_order_number"),
                of(Table.CATALOG_RETURNS, "cr_item_sk, cr_order_number"),
                of(Table.WEB_SALES, "ws_item_sk, ws_order_number"),
                of(Table.WEB_RETURNS, "wr_item_sk, wr_order_number")))
        .toList();
  }

  private static SqlSuite.Table of(Table table, String primaryKey) {
    List<DataTable.Field> fields =
        Arrays.stream(table.getColumns())
            .map(column -> new DataTable.Field(column.getName(), sqlType(column.getType())))
            .toList();
    List<String> keys = new ArrayList<>(List.of("primary key (" + primaryKey + ")"));
    for (Dimension target : DIMENSIONS) {
      fields.stream()
          .map(DataTable.Field::name)
          .filter(name -> target.table() != table && name.endsWith(target.ending()))
          .forEach(name -> keys.add(foreignKey(name, target.table())));
    }
    if (table.isChild()) {
      keys.add(foreignKey(primaryKey, table.getParent()));
    }
    return new SqlSuite.Table(
        new DataTable(table.getName(), fields, scale -> lines(table, scale)), true, keys);
  }

  private static String foreignKey(String columns, Table target) {
    return "foreign key (%s) references %s".formatted(columns, target.getName());
  }

  private static Stream<String> lines(Table table, double scale) {
    Session session = Session.getDefaultSession().withScale(scale).withTable(table);
    return StreamSupport.stream(Results.constructResults(table, session).spliterator(), false)
        .map(
            rows ->
                rows.getFirst().stream()
                    .map(value -> Objects.toString(value, ""))
                    .collect(joining("|")));
  }

  private static String sqlType(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> "INTEGER";
      case DECIMAL ->
          "DECIMAL(%d,%d)"
              .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case DATE -> "DATE";
      case TIME -> "TIME";
      case CHAR, VARCHAR -> "VARCHAR";
    };
  }
}
