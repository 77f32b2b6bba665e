rolls = [6, 3, 3, 1, 5, 4, 2]
print(set(rolls), list(set(rolls)), set(range(1, 10)) - set(rolls) - {8, 9}, {2, 3, 4, 5} <= set(rolls), len(set(rolls)) == len(rolls))
candidates = set(range(1, 10))
candidates -= {1, 2, 3, 5}
print(candidates, {n * n for n in range(5, -1, -1)}, set(range(100, 0, -1)) == set(range(1, 101)), str(set(range(40, 0, -1))))
