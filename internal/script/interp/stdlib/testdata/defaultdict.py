from collections import defaultdict


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


groups = defaultdict(list)
for word in "ant bee asp".split():
    groups[word[0]].append(word)
print(groups, groups.get("z"), "z" in groups, groups["z"], len(groups), dict(groups), groups == dict(groups), groups.default_factory)
counts = defaultdict(int, {"a": 1}, b=2)
counts["c"] += 1
print(counts.copy(), counts | {"d": 4}, {"d": 4} | counts, defaultdict(), isinstance(counts, dict), type(counts))
show(lambda: defaultdict()["x"], lambda: defaultdict([]))
