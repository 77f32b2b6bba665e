class Point:
    def __format__(self, spec):
        return f"<{spec}>"

    def __str__(self):
        return "str"

    def __repr__(self):
        return "répr"


p = Point()
print(format(p), format(p, "any thing"), "{:x} {!s} {!r:>6} {!a}".format(p, p, p, p), "%s %r %a" % (p, p, p), ascii([p]))
