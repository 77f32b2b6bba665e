import random
from collections import deque


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(4)
for limit in None, 7:
    d = deque(maxlen=limit)
    for n in range(500):
        i = random.randint(-9, 9)
        name, *args = random.choice(
            [("append", n), ("appendleft", n), ("extend", range(i)), ("pop",), ("popleft",), ("rotate", i), ("insert", i, n)]
            + [("__delitem__", i), ("remove", i), ("reverse",), ("index", 1, i), ("__setitem__", i, n)]
        )
        show(lambda: (getattr(d, name)(*args), len(d), list(d)[:12]))
    while d:
        print(d.popleft(), end=" ")
