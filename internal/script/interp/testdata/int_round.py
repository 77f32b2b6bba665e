def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for n in (5, 15, 25, -25, 149, 150, 250, 10**25 + 5 * 10**9, True):
    print([round(n, places) for places in (None, 2, 0, -1, -2, -10, -40)])
attempt(lambda: round(5, 1.0))
attempt(lambda: round("5"))
