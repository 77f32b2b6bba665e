def change(*args, **kwargs):
    kwargs["new"] = 1
    return args, kwargs


given = {"b": 1, "a": 2}
print(change(**given), given, change(*range(2), *"a", **{"not a name": 0}))
def rebind(items, number):
    items.append(1)
    items = [9]
    number += 1


items, number = [], 0
rebind(items, number)
print(items, number)
