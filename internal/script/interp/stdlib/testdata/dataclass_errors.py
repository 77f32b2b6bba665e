from dataclasses import dataclass, field


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


def define(annotations, attributes, base=object, **options):
    return lambda: dataclass(**options)(type("C", (base,), {"__annotations__": annotations, **attributes})).__name__


frozen = dataclass(frozen=True)(type("F", (), {}))
show(define({"a": int, "b": int}, {"a": 1}), define({"a": list}, {"a": []}), define({}, {"a": field()}))
show(define({}, {}, order=True, eq=False), define({}, {}, frozen), define({}, {"__lt__": None}, order=True))
show(lambda: field(default=1, default_factory=int))
