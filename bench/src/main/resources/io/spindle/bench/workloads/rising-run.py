trades = read("trades", "T_STOCK", "T_PRICE")


def timed():
    stock, price = trades.T_STOCK.to_numpy(), trades.T_PRICE.to_numpy()
    starts = np.flatnonzero(np.r_[True, (price[1:] <= price[:-1]) | (stock[1:] != stock[:-1])])
    longest = pd.Series(np.diff(starts, append=len(trades))).groupby(stock[starts], sort=False).max()
    return len(longest), longest.max(), longest.sum()
