events = read("events", "E_TIME", "E_USER", "E_KIND", categories=["E_KIND"])


def of_kind(kind):
    return events.loc[events.E_KIND == kind, ["E_USER", "E_TIME"]]


def first_times(steps):
    return steps.groupby("E_USER", sort=False).E_TIME.min()


def first_between(kind, after, before):
    steps = of_kind(kind)
    return first_times(steps[(steps.E_TIME > steps.E_USER.map(after)) & (steps.E_TIME < steps.E_USER.map(before))])


def timed():
    viewed = first_times(of_kind("view"))
    limit = viewed + np.timedelta64(7, "D")
    carted = first_between("cart", viewed, limit)
    return len(viewed), len(carted), len(first_between("pay", carted, limit))
