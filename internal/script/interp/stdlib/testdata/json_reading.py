import json

print(json.loads(' {"a": [1, -2.5e3, true, false, null], "b": {}, "a": [], "c": "\\u00e9\\n\\/\\ud83d\\ude00中"} '))
print(json.loads("[NaN, Infinity, -Infinity, -0, -0.0, 1E+2, 1e400, 123456789012345678901234567890]"), json.loads(b"[1]"))
print(json.loads('{"a": {"b": 1}}', object_hook=len), json.loads('{"a": 1, "a": 2}', object_pairs_hook=list))
print(json.loads("[1, 2.5, NaN]", parse_int=float, parse_float=str, parse_constant=len), repr(json.loads('"a\tb"', strict=False)))
with open("levels/1.json") as file:
    print(json.load(file))
