package io.spindle.bench;

/**
 * What {@code bench/database} measures. Each engine has the script that suits it best, in which
 * {@code url} and {@code threads} are globals, and {@code orders} holds the table for writing.
 */
enum DatabaseTask {
  READ(
      5,
      "",
      "=connect(url).query@x(\"select * from orders\";o_orderkey:threads)",
      """
      =connect("org.postgresql.Driver",url).query@1x("select min(o_orderkey),max(o_orderkey) from orders")
      =(A1(2)-A1(1))\\threads+1
      fork to(threads).(A1(1)+(~-1)*A2)\t=connect("org.postgresql.Driver",url+"&defaultRowFetchSize=10000&prepareThreshold=-1")
      \treturn B3.query@x("select * from orders where o_orderkey>=? and o_orderkey<?",A3,A3+A2)
      return A3.conj()
      """),

  /** Into an empty table with a primary key. */
  INSERT(2, "", write("@i", ""), write("@i", "&reWriteBatchedInserts=true")),

  /** Into one that has every other order, with another price. */
  UPSERT(
      1,
      """
      insert into copied select * from orders where o_orderkey % 2 = 0;
      update copied set o_totalprice = 0
      """,
      write("", ""),
      write("", "&reWriteBatchedInserts=true"));

  /** The same figures of a table in a script, and of the table in the database. */
  static final String SUMMARY =
      """
      [~.len(),~.sum(long(o_orderkey)),~.sum(long(o_custkey)),~.sum(long(o_totalprice*100)),\
      ~.sum(long(day(o_orderdate))),~.count(o_orderstatus=="F"),~.icount(o_clerk),\
      ~.icount(o_orderpriority),~.sum(long(len(o_comment)))].(long(~)).concat(",")\
      """;

  static final String SUMMARY_IN_SQL =
      """
      select concat_ws(',', count(*), sum(o_orderkey), sum(o_custkey), sum(o_totalprice*100)::int8,
        sum(extract(day from o_orderdate))::int8, count(*) filter (where o_orderstatus='F'),
        count(distinct o_clerk), count(distinct o_orderpriority), sum(length(o_comment)))
      from orders
      """;

  /** A digest of every value of a table. */
  static final String DIGEST = "select count(*) || ',' || sum(hashtext(t::text)) from %s t";

  final int runs;
  final String filling;
  private final String onSpindle;
  private final String onEsProc;

  DatabaseTask(int runs, String filling, String onSpindle, String onEsProc) {
    this.runs = runs;
    this.filling = filling;
    this.onSpindle = onSpindle;
    this.onEsProc = onEsProc;
  }

  String script(Contender contender) {
    return contender == Contender.SPINDLE ? onSpindle : onEsProc;
  }

  private static String write(String options, String properties) {
    return """
    =connect("org.postgresql.Driver",url+"%s")
    >A1.update%s(orders,copied,o_orderkey,o_custkey,o_orderstatus,o_totalprice,o_orderdate,\
    o_orderpriority,o_clerk,o_shippriority,o_comment;o_orderkey)
    >A1.close()
    """
        .formatted(properties, options);
  }
}
