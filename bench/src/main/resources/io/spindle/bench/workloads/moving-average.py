trades = read("trades", "T_STOCK", "T_PRICE")


def timed():
    average = trades.groupby("T_STOCK", sort=False).T_PRICE.rolling(20, min_periods=1).mean()
    return len(average), average.max(), average.sum()
