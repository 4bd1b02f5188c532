lineitem = read("lineitem", "L_PARTKEY", "L_SUPPKEY", "L_QUANTITY")


def timed():
    units = lineitem.groupby(["L_PARTKEY", "L_SUPPKEY"], sort=False).L_QUANTITY.sum()
    best = units.nlargest(10, keep="all").reset_index()
    return best.sort_values(["L_QUANTITY", "L_PARTKEY", "L_SUPPKEY"], ascending=[False, True, True]).head(10)
