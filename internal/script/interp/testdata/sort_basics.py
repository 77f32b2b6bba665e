scores = [("Bo", 30), ("Al", 50), ("Cy", 30), ("Di", 10)]
print(sorted(scores), sorted(scores, key=lambda s: s[1]), sorted(scores, key=lambda s: s[1], reverse=True))
print(sorted(scores, key=lambda s: (-s[1], s[0])), sorted("Hello"), sorted(["b", "A", "é", "c"], key=str.lower))
print(sorted([3, 1.5, True, -(10**20), 1, 1.0, 0, -0.0]), sorted({3: 1, 2: 5}), sorted([]), sorted([2, 1], key=None, reverse=1))
print(scores.sort(), scores, sorted([[2], [1, 5], [1], []]))
