lineitem = read("lineitem", "L_QUANTITY", "L_EXTENDEDPRICE", "L_DISCOUNT", "L_SHIPDATE")


def timed():
    kept = (lineitem.L_SHIPDATE.between("1995-01-01", "1996-01-01", inclusive="left")
            & lineitem.L_DISCOUNT.between(0.04, 0.06) & (lineitem.L_QUANTITY < 24))
    lines = lineitem.loc[kept, ["L_EXTENDEDPRICE", "L_DISCOUNT"]]
    return (lines.L_EXTENDEDPRICE * lines.L_DISCOUNT).sum()
