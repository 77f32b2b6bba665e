def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


class Blanks(dict):
    def __missing__(self, key):
        return f"<{key}>"


print("{a} {b}".format_map(Blanks(a=1)), "{a:03}".format_map({"a": 7}), "%(a)s %(b)s" % Blanks(a=1))
attempt(lambda: "{}".format_map({}))
attempt(lambda: "{a}".format_map({}))
