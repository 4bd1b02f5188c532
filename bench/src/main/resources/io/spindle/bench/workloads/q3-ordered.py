# Joins of sorted indexes are merges.
customer = read("customer", "C_CUSTKEY", "C_MKTSEGMENT", categories=["C_MKTSEGMENT"])
orders = read("orders", "O_ORDERKEY", "O_CUSTKEY", "O_ORDERDATE", "O_SHIPPRIORITY").set_index("O_ORDERKEY")
lineitem = read("lineitem", "L_ORDERKEY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE").set_index("L_ORDERKEY")


def timed():
    buyers = customer.C_CUSTKEY[customer.C_MKTSEGMENT == "BUILDING"]
    early = orders.loc[(orders.O_ORDERDATE < "1995-03-15") & orders.O_CUSTKEY.isin(buyers), ["O_ORDERDATE", "O_SHIPPRIORITY"]]
    lines = lineitem.join(early[[]], how="inner")
    lines = lines[lines.L_SHIPDATE > "1995-03-15"]
    revenue = (lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)).groupby(level=0, sort=False).sum()
    top = revenue.nlargest(10, keep="all").to_frame("revenue").join(early)
    return top.sort_values(["revenue", "O_ORDERDATE"], ascending=[False, True]).head(10).reset_index()
