from itertools import groupby

print([(key, len(list(run))) for key, run in groupby("aaabccaa")], [key for key, _ in groupby("aAbB", key=str.lower)], list(groupby([])))
runs = list(groupby("aabb"))
print([(key, list(run)) for key, run in runs])
groups = groupby("aaabbc")
_, first = next(groups)
print(next(first), next(groups)[0], list(first))
