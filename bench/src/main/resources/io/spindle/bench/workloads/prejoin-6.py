nation = read("nation", "N_NATIONKEY", "N_NAME", categories=["N_NAME"]).set_index("N_NATIONKEY")
part = read("part", "P_PARTKEY", "P_TYPE", categories=["P_TYPE"]).set_index("P_PARTKEY")
supplier = read("supplier", "S_SUPPKEY", "S_NATIONKEY").join(nation, on="S_NATIONKEY").set_index("S_SUPPKEY", drop=False)
customer = read("customer", "C_CUSTKEY", "C_NATIONKEY").join(nation, on="C_NATIONKEY").set_index("C_CUSTKEY")
orders = read("orders", "O_ORDERKEY", "O_CUSTKEY").join(customer, on="O_CUSTKEY").set_index("O_ORDERKEY")
wide = (read("lineitem", "L_ORDERKEY", "L_PARTKEY", "L_SUPPKEY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE")
        .join(part, on="L_PARTKEY").join(supplier[["S_SUPPKEY", "N_NAME"]], on="L_SUPPKEY")
        .join(orders.N_NAME.rename("BUYER_NATION"), on="L_ORDERKEY"))


def timed():
    kept = (wide.P_TYPE.str.len() > 2) & (wide.S_SUPPKEY > 0) & wide.N_NAME.notna() & wide.BUYER_NATION.notna()
    lines = wide.loc[kept, ["L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE"]]
    return (lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)).groupby(lines.L_SHIPDATE.dt.year).sum().reset_index()
