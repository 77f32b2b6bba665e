from collections import OrderedDict


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


d = OrderedDict([("a", 1), ("b", 2)], c=3)
d.move_to_end("a")
d.move_to_end("c", last=False)
print(d, list(d.items()), list(reversed(d)), d.copy(), OrderedDict(), OrderedDict.fromkeys("xy"), d | {"z": 0})
print(d == dict(a=1, b=2, c=3), d == OrderedDict(a=1, b=2, c=3), d != d.copy(), d.popitem(), d.popitem(last=False), d)
print(d.keys(), d.values(), d.items(), 2 in d.values(), d.keys() == {"b"}, d.keys() - d.keys(), len(d.items()), dict(d), {**d})
show(OrderedDict().popitem, lambda: d.move_to_end("q"))
