d = dict.fromkeys("abcd", 0)
d["b"] = 1
d["a"] = d.pop("a")
del d["c"]
d["c"] = 2
print(d, d.popitem(), d, dict(sorted(d.items())), dict(reversed(d.items())), {"x": 1, "y": 2, "x": 3}, list(d)[0], [*d.values()][-1])
nested = {}
nested.setdefault("a", {}).setdefault("b", []).append(1)
print(nested, nested.get("z", {}).get("b", "none"))
