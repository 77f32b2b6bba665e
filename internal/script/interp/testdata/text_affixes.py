def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


s = "sprite.png"
print(s.startswith("spr"), s.endswith((".jpg", ".png")), s.startswith("", 10), s.startswith("", 11), s.endswith("ite", 0, 6), s.startswith(()))
print(s.removeprefix("sprite"), s.removesuffix(".png"), s.removesuffix(""), s.removeprefix("x"))
attempt(lambda: s.startswith(["s"]))
attempt(lambda: s.endswith(("x", 1)))
attempt(lambda: s.removeprefix(1))
