nation = read("nation", "N_NATIONKEY", "N_NAME", categories=["N_NAME"]).set_index("N_NATIONKEY")
part = read("part", "P_PARTKEY", "P_SIZE").set_index("P_PARTKEY")
supplier = read("supplier", "S_SUPPKEY", "S_NATIONKEY", "S_ACCTBAL").join(nation, on="S_NATIONKEY").set_index("S_SUPPKEY")
customer = read("customer", "C_CUSTKEY", "C_NATIONKEY", "C_ACCTBAL").join(nation, on="C_NATIONKEY").set_index("C_CUSTKEY")
orders = read("orders", "O_ORDERKEY", "O_CUSTKEY", "O_TOTALPRICE").join(customer, on="O_CUSTKEY").set_index("O_ORDERKEY")
wide = (read("lineitem", "L_ORDERKEY", "L_PARTKEY", "L_SUPPKEY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE")
        .join(part, on="L_PARTKEY").join(supplier[["S_ACCTBAL", "N_NAME"]], on="L_SUPPKEY")
        .join(orders[["O_TOTALPRICE", "C_ACCTBAL", "N_NAME"]].rename(columns={"N_NAME": "BUYER_NATION"}), on="L_ORDERKEY"))


def timed():
    kept = ((wide.P_SIZE > 5) & (wide.S_ACCTBAL > 100) & (wide.N_NAME < "UNITED STATES")
            & (wide.O_TOTALPRICE > 38000) & (wide.C_ACCTBAL > 100) & (wide.BUYER_NATION > "BRAZIL"))
    lines = wide.loc[kept, ["L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE"]]
    return (lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)).groupby(lines.L_SHIPDATE.dt.year).sum().reset_index()
