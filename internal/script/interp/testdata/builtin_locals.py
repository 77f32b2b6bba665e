def describe(name, *rest):
    level = 3
    unused = [n for n in rest]
    del unused
    return "{name} is on level {level}".format(**locals()), sorted(vars()), dir(), (lambda: (name, locals()))()


class Holder:
    size = 1
    locals()["added"] = size + 1


print(describe("Ann", 1), Holder.added, locals() is globals(), "describe" in dir())
