from collections import deque


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


d = deque("abc")
d.append("d")
d.appendleft("z")
d.extendleft("12")
print(d, d.pop(), d.popleft(), d[0], d[-1], len(d), "a" in d, list(reversed(d)), d.index("b"), d.count("a"), d.maxlen, bool(deque()))
trail = deque(range(9), maxlen=3)
trail.appendleft(0)
print(trail, trail.copy(), trail + deque([1]), trail * 2, 2 * deque([1]), deque([1], 0), trail == deque([0, 6, 7]), trail < deque([1]), trail == [0, 6, 7])
d += d
d[0] = d
print(d)
show(deque().pop, lambda: d[99], lambda: d[1:], lambda: d.remove(9), lambda: d.index("a", 9, 9), lambda: trail.insert(0, 1))
show(lambda: deque([], -1), lambda: deque(5), lambda: d + [1], lambda: [d.append(1) for _ in d])
