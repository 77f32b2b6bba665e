def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a, b = {1, 2, 3, 4}, {3, 4, 5}
print(a | b, a & b, a - b, a ^ b, b - a)
print(a.union([6], (7,)), a.intersection(range(3), [2]), a.difference([1], {2: 0}), a.symmetric_difference([4, 4, 5, 5]))
print(a.union(), a.intersection(), a.difference() is a, a.isdisjoint(b), a.isdisjoint([9]), a.issubset(range(9)), a.issuperset([1, 1]))
for x in (set(), {1}, a, b):
    print(x < a, x <= a, x == a, x != a, x >= a, x > a)
attempt(lambda: a < [1])
attempt(lambda: a == [1, 2, 3, 4])
attempt(lambda: a.union(1))
