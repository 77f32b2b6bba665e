import random
from collections import deque


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(11)
deck = list(range(52))
random.shuffle(deck)
print(deck)
queue = deque("abcdef")
random.shuffle(queue)
print(queue, random.choice(queue), random.choice(range(5, 500, 5)), random.choice({0: "a", 1: "b"}), random.sample(queue, 2))
for n, k in (5, 0), (5, 5), (21, 3), (22, 3), (85, 6), (86, 6), (277, 22), (278, 22), (10**9, 8):
    print(random.sample(range(n), k))
print(random.sample("abc", counts=[3, 0, 2], k=5))
print(random.choices("abc"), random.choices("abc", k=9), random.choices("abc", [1, 0, 2.5], k=9))
print(random.choices("abc", cum_weights=[1, 4, 9], k=9), random.choices([], k=0), random.choices("a", k=-1))
show(lambda: random.choice([]), lambda: random.choice({1}), lambda: random.choice(3), lambda: random.shuffle("ab"))
show(lambda: random.sample({1}, 1), lambda: random.sample([1], 2), lambda: random.sample([1], -1), lambda: random.sample([1], 1.0))
show(lambda: random.choices("ab", 3), lambda: random.choices("ab", [1]), lambda: random.choices("ab", [0, 0]), lambda: random.choices([]))
show(lambda: random.choices("a", [1], cum_weights=[1]), lambda: random.sample("a", 1, counts=[1, 2]), lambda: random.sample("a", 1, counts=[0]))
