customer = read("customer", "C_CUSTKEY", "C_MKTSEGMENT", categories=["C_MKTSEGMENT"])
orders = read("orders", "O_ORDERKEY", "O_CUSTKEY", "O_ORDERDATE", "O_SHIPPRIORITY")
lineitem = read("lineitem", "L_ORDERKEY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE")


def timed():
    builders = customer.C_CUSTKEY[customer.C_MKTSEGMENT == "BUILDING"]
    placed = orders[(orders.O_ORDERDATE < "1995-03-15") & orders.O_CUSTKEY.isin(builders)].set_index("O_ORDERKEY")
    lines = lineitem[(lineitem.L_SHIPDATE > "1995-03-15") & np.isin(lineitem.L_ORDERKEY, placed.index)]
    revenue = (lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)).groupby(lines.L_ORDERKEY, sort=False).sum()
    best = revenue.nlargest(10, keep="all").to_frame("revenue").join(placed[["O_ORDERDATE", "O_SHIPPRIORITY"]])
    return best.sort_values(["revenue", "O_ORDERDATE"], ascending=[False, True]).head(10).reset_index()
