a = alias = {1, 2, 3}
a |= {4}
a &= {2, 3, 4, 5}
a -= {2}
a ^= frozenset({3, 6})
print(alias, a is alias)
a.update([1], (2, 3))
a.intersection_update(range(6), range(1, 9))
a.difference_update([1], [7])
a.symmetric_difference_update([2, 7, 7])
print(a)
a |= a
a &= a
print(a)
a ^= a
print(a)
try:
    a |= [1]
except Exception as error:
    print(type(error).__name__, error)
