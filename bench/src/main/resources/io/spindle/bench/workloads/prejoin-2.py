part = read("part", "P_PARTKEY", "P_TYPE", categories=["P_TYPE"]).set_index("P_PARTKEY")
wide = read("lineitem", "L_PARTKEY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE").join(part, on="L_PARTKEY")


def timed():
    kept = wide.P_TYPE.str.len() > 2
    lines = wide.loc[kept, ["L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE"]]
    return (lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)).groupby(lines.L_SHIPDATE.dt.year).sum().reset_index()
