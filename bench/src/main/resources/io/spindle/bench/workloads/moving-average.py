trades = read("trades", "T_STOCK", "T_PRICE")


def timed():
    # Differences of running totals are quicker than a rolling mean for each group.
    stocks = trades.groupby("T_STOCK", sort=False)
    total = stocks.T_PRICE.cumsum()
    days = stocks.cumcount() + 1
    average = (total - total.shift(20).where(days > 20, 0)) / np.minimum(days, 20)
    return len(average), average.max(), average.sum()
