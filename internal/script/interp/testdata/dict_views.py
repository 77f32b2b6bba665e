def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


stock = {"apple": 3, "pear": 0}
keys, values, items = stock.keys(), stock.values(), stock.items()
stock["fig"] = [1]
print(keys, values, items, len(items), type(keys), type(iter(values)), type(reversed(items)), {}.keys())
print("fig" in keys, [1] in values, ("pear", 0) in items, ("pear", 1) in items, ["pear", 0] in items, 5 in items)
print(list(reversed(stock)), list(reversed(values)), list(reversed(items)), bool({}.items()))
print(values == values, values == stock.values(), keys == stock.keys(), items == stock.items())
attempt(lambda: keys[0])
attempt(lambda: hash(keys))
attempt(lambda: values & values)
attempt(lambda: items | set())
