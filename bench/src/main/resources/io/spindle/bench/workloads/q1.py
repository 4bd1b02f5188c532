lineitem = read("lineitem", "L_QUANTITY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_TAX", "L_RETURNFLAG", "L_LINESTATUS", "L_SHIPDATE",
                categories=["L_RETURNFLAG", "L_LINESTATUS"])


def timed():
    lines = lineitem.drop(columns="L_SHIPDATE")[lineitem.L_SHIPDATE <= "1995-09-02"]
    net = lines.L_EXTENDEDPRICE * (1 - lines.L_DISCOUNT)
    groups = lines.assign(net=net, charged=net * (1 + lines.L_TAX)).groupby(["L_RETURNFLAG", "L_LINESTATUS"], observed=True)
    sums = groups[["L_QUANTITY", "L_EXTENDEDPRICE", "net", "charged", "L_DISCOUNT"]].sum()
    count = groups.size()
    means = sums[["L_QUANTITY", "L_EXTENDEDPRICE", "L_DISCOUNT"]].div(count, axis=0).add_prefix("mean_")
    return sums.drop(columns="L_DISCOUNT").join(means).assign(lines=count).reset_index()
