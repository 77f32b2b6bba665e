def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(b"%s %b %d %5.1f %r %a %c%c %x" % (b"\xff", bytearray(b"b"), 3, 2.25, "é", 1, 200, b"z", 255), b"%(k)4s" % {b"k": b"v"})
attempt(lambda: b"%s" % "a")
attempt(lambda: b"%c" % 256)
attempt(lambda: b"" % 1)
