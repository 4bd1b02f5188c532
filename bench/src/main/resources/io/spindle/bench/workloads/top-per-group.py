events = read("events", "E_USER", "E_AMOUNT")


def timed():
    # Three passes for the largest that is left are quicker than a sort.
    rest, largest = events.copy(), []
    amounts = rest.groupby("E_USER", sort=False)
    for _ in range(3):
        rows = amounts.E_AMOUNT.idxmax().to_numpy()
        largest.append(rest.E_AMOUNT.take(rows))
        rest.iloc[rows, 1] = -np.inf
    top = pd.concat(largest)
    top = top[top > -np.inf]
    return len(top), top.sum()
