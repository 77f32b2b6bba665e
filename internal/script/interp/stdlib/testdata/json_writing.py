import io
import json


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


data = {"b": [1, 2.0, None, True, (), {}], "a": {"é\n\"\\/\x01\x7f😀": 1e21}, "c": [[float("nan"), -float("inf")]]}
for options in {}, {"indent": 2}, {"indent": "\t", "sort_keys": True}, {"separators": (",", ":"), "ensure_ascii": False}, {"indent": 0}:
    print(json.dumps(data, **options))


class Encoder(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


print(json.dumps({1: 1, 2.5: 2, None: 3, False: 4, (): 5}, skipkeys=True), json.dumps([{2}], cls=Encoder), json.dumps(range(2), default=list))
out = io.StringIO()
json.dump("x", out)
print(out.getvalue())
loop = []
loop.append(loop)
show(lambda: json.dumps(loop), lambda: json.dumps({1}), lambda: json.dumps({(): 1}), lambda: json.dumps(data, allow_nan=False))
