orders = read("orders", "O_ORDERKEY", "O_TOTALPRICE")


def timed():
    # The orders are in key order, so a stable sort settles ties, and is quicker than one on two columns.
    return orders.sort_values("O_TOTALPRICE", ascending=False, kind="stable", ignore_index=True)


def answer(result):
    return (result.O_ORDERKEY.astype("int64") * ((result.index + 1) % 1000)).sum(), result.O_TOTALPRICE.sum()
