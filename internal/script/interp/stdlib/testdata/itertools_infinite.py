from itertools import count, cycle, islice, repeat


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


numbers = count(5)
print(next(numbers), numbers, count(0.5, 2), list(islice(count(10, -3), 4)), repeat("a"), repeat(1, 2), list(repeat(0, -1)))
frames = cycle(["a", "b", "c"])
print([next(frames) for _ in range(7)], list(cycle([])), list(map(pow, range(4), repeat(2))), type(frames), iter(frames) is frames)
show(lambda: count("a"), lambda: cycle(3), lambda: repeat(1, 2.0))
