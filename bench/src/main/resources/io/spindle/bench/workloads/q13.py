customer = read("customer", "C_CUSTKEY")
orders = read("orders", "O_CUSTKEY", "O_COMMENT")


def timed():
    ordinary = orders.O_CUSTKEY[~orders.O_COMMENT.str.contains("special.*accounts")]
    placed = ordinary.value_counts(sort=False).reindex(customer.C_CUSTKEY, fill_value=0)
    buyers = placed.rename("placed").value_counts(sort=False).reset_index(name="buyers")
    return buyers.sort_values(["buyers", "placed"], ascending=False)
