package io.spindle.sql.query;

import static java.util.Objects.requireNonNull;

import io.spindle.sql.syntax.Carrier;
import io.spindle.sql.syntax.Names;
import io.spindle.sql.syntax.Renaming;
import io.spindle.sql.syntax.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.AggregatingScope;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql.validate.implicit.TypeCoercion;
import org.apache.calcite.sql.validate.implicit.TypeCoercions;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Static;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with PostgreSQL's rules for the names of a result's columns. */
final class Validator extends SqlValidatorImpl {
  private static final Config CONFIG =
      Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withCallRewrite(false)
          .withConformance(new Conformance());

  private final Map<String, Shape> tables;
  private final Trees trees;

  Validator(
      CalciteCatalogReader reader,
      RelDataTypeFactory types,
      Map<String, Shape> tables,
      Trees trees) {
    super(SqlStdOperatorTable.instance(), reader, types, CONFIG);
    this.tables = tables;
    this.trees = trees;
  }

  @Override
  protected void validateFrom(SqlNode table, RelDataType target, SqlValidatorScope scope) {
    if (table instanceof Renaming renaming) {
      SqlValidatorNamespace original = requireNonNull(getNamespace(renaming.<SqlNode>operand(0)));
      renaming.complete(original.getRowType().getFieldNames());
    }
    super.validateFrom(table, target, scope);
  }

  /** Columns may share a name, where Calcite would number them. */
  @Override
  protected void addToSelectList(
      List<SqlNode> list,
      Set<String> aliases,
      List<Map.Entry<String, RelDataType>> fields,
      SqlNode item,
      SelectScope scope,
      boolean withSystemFields) {
    if (!isWholeRow(item, scope)) {
      super.addToSelectList(list, aliases, fields, apart(item, aliases), scope, withSystemFields);
    }
  }

  private boolean isWholeRow(SqlNode item, SelectScope scope) {
    return item instanceof SqlIdentifier column
        && column.names.size() == 2
        && column.names.getFirst().equals(column.names.getLast())
        && scope.getChildren().stream()
            .filter(table -> nameOf(requireNonNull(table.getEnclosingNode())).equals(nameOf(item)))
            .anyMatch(table -> trees.isWholeRow(table.getRowType().getFieldNames()));
  }

  @Override
  protected RelDataType validateSelectList(
      SqlNodeList items, SqlSelect select, RelDataType target) {
    if (isGroupedSubquery(select)) {
      items.replaceAll(
          item ->
              item instanceof SqlIdentifier name && name.isStar()
                  ? item
                  : marked(select, SqlValidatorUtil.addAlias(SqlUtil.stripAs(item), nameOf(item))));
    }
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (item instanceof SqlIdentifier name && name.isStar()) {
        expandStar(SqlNodeList.of(item), select, false)
            .forEach(column -> taken.add(nameOf(column)));
      } else {
        items.set(i, apart(item, taken));
        taken.add(nameOf(item));
      }
    }
    return super.validateSelectList(items, select, target);
  }

  /** A bare name is first of all a column of the result; in an expression, last of all. */
  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList order = select.getOrderList();
    if (order != null) {
      List<SqlNode> items =
          requireNonNull(requireNonNull(getRawSelectScope(select)).getExpandedSelectList());
      order.replaceAll(key -> withOrdinals(key, name -> ordinalOf(name, items)));
      SelectScope scope = requireNonNull(getRawSelectScope(select));
      order.replaceAll(key -> withItems(key, scope, items));
      order.replaceAll(key -> marked(select, key));
    }
    super.validateOrderList(select);
  }

  /** A bare name is a column of the result only if no table has it. */
  @Override
  protected void validateGroupClause(SqlSelect select) {
    SqlNodeList keys = select.getGroup();
    if (keys != null) {
      SelectScope scope = requireNonNull(getRawSelectScope(select));
      SqlNodeList items = select.getSelectList();
      keys.replaceAll(
          key ->
              withOrdinals(
                  key,
                  name ->
                      scope
                              .findQualifyingTableNames(
                                  name.getSimple(), name, getCatalogReader().nameMatcher())
                              .isEmpty()
                          ? itemNamed(name, items)
                          : name));
      keys.replaceAll(key -> marked(select, key));
      addDependentColumns(keys, select, scope);
    }
    super.validateGroupClause(select);
  }

  @Override
  protected void validateHavingClause(SqlSelect select) {
    SqlNode written = select.getHaving();
    if (written == null) {
      return;
    }
    // Calcite's own check refuses the windows of subqueries too.
    if (hasWindow(written)) {
      throw newValidationError(written, Static.RESOURCE.windowedAggregateIllegalInClause("HAVING"));
    }
    SqlNode having = marked(select, written);
    select.setHaving(having);
    AggregatingScope scope = (AggregatingScope) getSelectScope(select);
    scope.checkAggregateExpr(having, true);
    having.validate(this, scope);
    deriveType(scope, having);
  }

  private static boolean hasWindow(SqlNode node) {
    return node instanceof SqlBasicCall call
        && !call.isA(SqlKind.QUERY)
        && (call.getKind() == SqlKind.OVER
            || call.getOperandList().stream().anyMatch(Validator::hasWindow));
  }

  /** USING asks for this even where coercion is off. */
  @Override
  public TypeCoercion getTypeCoercion() {
    return TypeCoercions.createTypeCoercion(getTypeFactory(), this);
  }

  private boolean isGroupedSubquery(SqlSelect select) {
    return trees.correlates() && isAggregate(select);
  }

  private SqlNode marked(SqlSelect select, SqlNode value) {
    return isGroupedSubquery(select)
        ? new OuterColumns(
                requireNonNull(getRawSelectScope(select)), getCatalogReader().nameMatcher())
            .marked(value)
        : value;
  }

  /** Where rows are grouped by a table's key, its other columns may be read too. */
  private void addDependentColumns(SqlNodeList grouped, SqlSelect select, SelectScope scope) {
    Set<List<String>> names = new HashSet<>();
    for (SqlNode key : grouped) {
      if (extendedExpandGroupBy(key, getGroupScope(select), select)
          instanceof SqlIdentifier column) {
        names.add(column.names);
      }
    }
    Set<String> read = new HashSet<>();
    Stream.of(select.getSelectList(), select.getHaving(), select.getOrderList())
        .forEach(clause -> addNames(clause, read));
    for (SqlValidatorNamespace child : scope.getChildren()) {
      SqlValidatorTable table = child.resolve().getTable();
      Shape shape = table == null ? null : tables.get(table.getQualifiedName().getLast());
      if (shape == null || shape.keys().isEmpty()) {
        continue;
      }
      String alias = nameOf(requireNonNull(child.getEnclosingNode()));
      List<List<String>> columns =
          child.getRowType().getFieldNames().stream()
              .map(column -> List.of(alias, column))
              .toList();
      if (shape.keys().stream()
          .anyMatch(key -> key.stream().map(columns::get).allMatch(names::contains))) {
        columns.stream()
            .filter(column -> !names.contains(column))
            .filter(
                column ->
                    read.contains("") || read.contains(column.getLast().toLowerCase(Locale.ROOT)))
            .forEach(column -> grouped.add(new SqlIdentifier(column, SqlParserPos.ZERO)));
      }
    }
  }

  /** Adds the names of the columns that an expression reads; a star's is empty. */
  private static void addNames(@Nullable SqlNode node, Set<String> names) {
    switch (node) {
      case SqlIdentifier name -> names.add(name.names.getLast().toLowerCase(Locale.ROOT));
      case SqlNodeList list -> list.forEach(item -> addNames(item, names));
      case SqlCall call -> call.getOperandList().forEach(operand -> addNames(operand, names));
      case null, default -> {}
    }
  }

  private static SqlNode apart(SqlNode item, Set<String> taken) {
    String name = nameOf(item);
    return taken.contains(name)
        ? SqlValidatorUtil.addAlias(
            SqlUtil.stripAs(item),
            name + Names.HIDDEN + taken.size() + "." + item.getParserPosition().getColumnNum())
        : item;
  }

  private static String nameOf(SqlNode item) {
    return Objects.requireNonNullElse(SqlValidatorUtil.alias(item), "");
  }

  private static SqlNode withOrdinals(SqlNode key, Function<SqlIdentifier, SqlNode> replacement) {
    if (key instanceof SqlIdentifier name && name.isSimple()) {
      return replacement.apply(name);
    }
    if (key instanceof SqlBasicCall call && !(call.getOperator() instanceof Carrier)) {
      for (int i = 0; i < call.operandCount(); i++) {
        call.setOperand(i, withOrdinals(call.operand(i), replacement));
      }
    }
    return key;
  }

  /** An expression with the result's columns in place of names that no table in sight has. */
  private SqlNode withItems(SqlNode node, SelectScope scope, List<SqlNode> items) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      return isColumn(name, scope) ? name : itemNamed(name, items);
    }
    if (node instanceof SqlBasicCall call && !call.isA(SqlKind.QUERY)) {
      for (int i = 0; i < call.operandCount(); i++) {
        call.setOperand(i, withItems(call.operand(i), scope, items));
      }
    }
    return node;
  }

  private boolean isColumn(SqlIdentifier name, SqlValidatorScope scope) {
    return !scope
            .findQualifyingTableNames(name.getSimple(), name, getCatalogReader().nameMatcher())
            .isEmpty()
        || (scope instanceof DelegatingScope inner && isColumn(name, inner.getParent()));
  }

  private static SqlNode itemNamed(SqlIdentifier name, List<SqlNode> items) {
    return items.stream()
        .filter(item -> nameOf(item).equals(name.getSimple()))
        .map(SqlUtil::stripAs)
        .findFirst()
        .orElse(name);
  }

  private SqlNode ordinalOf(SqlIdentifier name, List<SqlNode> items) {
    List<SqlNode> named =
        items.stream().filter(item -> Names.shown(nameOf(item)).equals(name.getSimple())).toList();
    if (named.isEmpty()) {
      return name;
    }
    SqlNode first = SqlUtil.stripAs(named.getFirst());
    if (!named.stream().allMatch(item -> SqlUtil.stripAs(item).equalsDeep(first, Litmus.IGNORE))) {
      throw newValidationError(name, Static.RESOURCE.columnAmbiguous(name.getSimple()));
    }
    return SqlLiteral.createExactNumeric(
        Integer.toString(items.indexOf(named.getFirst()) + 1), name.getParserPosition());
  }

  private static final class Conformance extends SqlAbstractConformance {
    @Override
    public boolean isGroupByOrdinal() {
      return true;
    }

    @Override
    public boolean isSortByAlias() {
      return false;
    }
  }
}
