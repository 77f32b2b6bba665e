import random
from random import randint, randrange


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(5)
for _ in range(20):
    print(randrange(10), randrange(-5, 5), randrange(0, 100, 7), randrange(50, -50, -9), randrange(1), randint(3, 3))
print(randrange(10**25), randint(-(10**20), 10**20), randint(-(2**63), 2**63 - 1), randint(0, 2**63 - 2), randint(-(2**63), 2**63 - 2))
print(randint(False, True), randrange(2**32), randrange(2**32 + 1), randint(a=1, b=2), randrange(0, 10**22, 10**20))
print([random.getrandbits(k) for k in (0, 1, 31, 32, 33, 64, 65)], random.randbytes(7), random.randbytes(0))
show(lambda: randint(5, 1), lambda: randrange(0), lambda: randrange(3, 3), lambda: randrange(1, 9, -1), lambda: randrange(1, 9, 0))
show(lambda: randint(0, 4.0), lambda: randint(0.5, 4), lambda: randrange("3"), lambda: randint(1, "3"), lambda: randrange(5, step=2))
show(lambda: random.getrandbits(-1), lambda: random.seed([1]))
