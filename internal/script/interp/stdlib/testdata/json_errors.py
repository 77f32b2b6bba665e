import json


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for text in ["", "  ", "[1,]", "[1 2]", '{"a":1,}', "{'a':1}", '{"a" 1}', '{"a":}', '"abc', '"a\\', '"\\x"', '"\\u12"', '"\\u1234', '"a\nb"']:
    show(lambda: json.loads(text))
for text in ["01", "1.", "1e", "-", "+1", "[", "{", "tru", "True", '["é",\n  x]', "[] []", "\ufeff1", "1\0", None]:
    show(lambda: json.loads(text))
try:
    json.load(open("levels/2.json"))
except json.decoder.JSONDecodeError as e:
    print(e.msg, e.pos, e.lineno, e.colno, isinstance(e, ValueError), type(e))
