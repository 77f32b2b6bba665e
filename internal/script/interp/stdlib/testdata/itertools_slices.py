from itertools import batched, islice, pairwise, tee


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for bounds in (2,), (None,), (2, 4), (2, None), (1, 6, 3), (5, 2), (0,), (None, None, 2):
    source = iter("abcdefgh")
    print(list(islice(source, *bounds)), "".join(source))
a, b = tee(iter(range(4)))
print(next(a), list(b), list(a), list(pairwise("abcd")), list(pairwise("a")), list(batched("abcdefg", 3)))
show(lambda: islice("a"), lambda: islice("a", -1), lambda: islice("a", -1, 2), lambda: islice("a", 0, 2, 0), lambda: islice(3, 1), lambda: batched("a", 0))
