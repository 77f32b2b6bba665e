def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


attempt(lambda: "%d" % "1")
attempt(lambda: "%x" % 1.5)
attempt(lambda: "%f" % "1")
attempt(lambda: "%s %s" % (1,))
attempt(lambda: "%s" % (1, 2))
attempt(lambda: "none" % 1)
attempt(lambda: "%" % 1)
attempt(lambda: "é%y" % 1)
attempt(lambda: "%(a)s" % (1,))
attempt(lambda: "%(a)s" % {})
attempt(lambda: "%(a" % {})
attempt(lambda: "%*d" % ("a", 1))
attempt(lambda: "%c" % "ab")
attempt(lambda: "%c" % -1)
attempt(lambda: "%5%" % 1)
attempt(lambda: "%d" % float("nan"))
