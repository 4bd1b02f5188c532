partsupp = read("partsupp", "PS_PARTKEY", "PS_SUPPLYCOST").rename(columns={"PS_PARTKEY": "L_PARTKEY"})
lineitem = read("lineitem", "L_PARTKEY", "L_QUANTITY", "L_SHIPDATE")


def timed():
    sales = lineitem.loc[lineitem.L_SHIPDATE.between("1995-01-01", "1996-01-01", inclusive="left"), ["L_PARTKEY", "L_QUANTITY"]]
    pairs = sales.merge(partsupp, on="L_PARTKEY")
    return len(pairs), (pairs.L_QUANTITY * pairs.PS_SUPPLYCOST).sum()
