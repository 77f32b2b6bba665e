from datetime import timedelta


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for d in timedelta(), timedelta(seconds=125), timedelta(-1, 1.5), timedelta(weeks=1.1, milliseconds=0.0015), timedelta(seconds=1 / 60):
    print(d, repr(d), d.days, d.seconds, d.microseconds, d.total_seconds(), -d, abs(d), d * 3, 0.5 * d, d / 7, d // 7, bool(d))
    print(d / timedelta(seconds=2), divmod(d, timedelta(minutes=1)), d > timedelta(), d + d - d == d)
show(lambda: timedelta("1"), lambda: timedelta(10**9))
