trades = read("trades", "T_STOCK", "T_AMOUNT")


def timed():
    balance = trades.groupby("T_STOCK", sort=False).T_AMOUNT.cumsum()
    return balance.min(), balance.max(), balance.sum()
