def timed():
    return read("orders")


def answer(orders):
    return len(orders), orders.O_TOTALPRICE.sum(), orders.O_ORDERDATE.max(), orders.O_COMMENT.str.strip().str.len().sum()
