def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(min(3, 1, 2), max([1, 5, 2]), max("apple", "fig", key=len), min([], default="none"), max({"a": 2, "b": 1}), min("hello"))
print(max(1, 1.0), max(1.0, 1), min(0, False), max([(1, "a"), (1, "b")]), max(2**53 + 1, 2.0**53), min([4, 2], key=None))
print(max(float("nan"), 1), max(1, float("nan")), min(range(5), key=lambda x: abs(x - 2.5)), max(0, min(255, 300)))
attempt(lambda: max([]))
attempt(lambda: min())
attempt(lambda: max(5))
attempt(lambda: max(1, "a"))
attempt(lambda: min(None, 1))
attempt(lambda: max(1, 2, default=0))
