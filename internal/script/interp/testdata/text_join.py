def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(", ".join(["a", "b"]), "".join(("x",)), repr("-".join([])), "é".join("abc"), " ".join(str(n) for n in range(4)), "+".join({"k": 1, "l": 2}))
attempt(lambda: ",".join([1, 2]))
attempt(lambda: ",".join(["a", None]))
attempt(lambda: ",".join(5))
