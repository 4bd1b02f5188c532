events = read("events", "E_USER", "E_KIND", "E_AMOUNT", categories=["E_KIND"])


def timed():
    return events.groupby(["E_USER", "E_KIND"], observed=False).E_AMOUNT.sum(min_count=1).unstack()


def answer(result):
    weights = np.arange(1, len(result) + 1) % 7
    return len(result), result["cart"].sum(), result["pay"].count(), result["view"].max(), (result["rate"] * weights).sum()
