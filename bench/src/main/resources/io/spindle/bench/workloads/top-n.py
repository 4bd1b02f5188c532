orders = read("orders", "O_ORDERKEY", "O_TOTALPRICE", "O_ORDERDATE")


def timed():
    dearest = orders.loc[orders.O_TOTALPRICE.nlargest(100, keep="all").index]
    return dearest.sort_values(["O_TOTALPRICE", "O_ORDERKEY"], ascending=[False, True]).head(100)
