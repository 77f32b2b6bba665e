def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for data in (b"a\xc3\xa9", b"\xff", b"a\xc3", b"\xe2\x82", b"\xe2\x82a", b"\xed\xa0\x80", b"\xf0\x9f\x98", b"\xc0\x80", b"\xef\xbf\xbd", b"\xf4\x90"):
    attempt(data.decode)
    attempt(lambda: data.decode("ascii"))
    print(ascii([data.decode("latin-1")] + [data.decode(errors=errors) for errors in ("ignore", "replace", "backslashreplace")]))
