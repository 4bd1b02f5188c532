lineitem = read("lineitem", "L_PARTKEY")


def timed():
    return lineitem.L_PARTKEY.nunique()
