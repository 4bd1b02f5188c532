events = read("events", "E_TIME", "E_USER")


def timed():
    # The events are in time order, so no sort is needed: a session is known by the row at which it starts.
    gap = events.groupby("E_USER", sort=False).E_TIME.diff()
    continues = gap <= pd.Timedelta(seconds=1800)
    start = pd.Series(np.where(continues, 0, events.index)).groupby(events.E_USER, sort=False).cummax()
    sessions = events.E_TIME.groupby(start, sort=False)
    sizes, seconds = sessions.size(), (sessions.max() - sessions.min()).dt.total_seconds()
    return len(sizes), sizes.max(), seconds.sum()
