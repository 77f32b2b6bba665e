def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for encoding in ("utf-8", "UTF8", "ascii", "latin-1"):
    for errors in ("strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace"):
        attempt(lambda: "aé漢😀z".encode(encoding, errors))
attempt(lambda: "é".encode("ascii"))
attempt(lambda: "a".encode(1))
