for r in (range(10), range(20, 0, -3), range(0)):
    print(r[2:5], r[::-1], r[1::3], r[-2:], r[5:2], r[100:], r[-100:3:-1])
print(range(0) == range(4, 2), range(1, 2) == range(1, 5, 9), range(0, 5, 2) == range(0, 6, 2), range(3) == [0, 1, 2], range(3) != range(4))
huge = range(-(2**62), 2**62 - 1, 3)
print(len(huge), huge[-1], 2**61 in huge, huge.index(huge[10**17]), next(reversed(huge)), list(range(2**63 - 3, 2**63 - 1)))
