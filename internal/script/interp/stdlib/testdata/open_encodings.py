def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for name in "marked.txt", "windows.txt", "broken.txt":
    for encoding in "utf-8", "UTF8", "ascii", "latin-1", "cp1252":
        for errors in None, "ignore", "replace":
            show(lambda: ascii(open(name, encoding=encoding, errors=errors).read()))
print(repr(open("marked.txt", encoding="utf-8-sig").read()), repr(open("words.txt", encoding="utf_8_sig").readline()))
print(list(open("wide.txt", encoding="utf-16")), open("wide_be.txt", encoding="UTF-16").read(), ascii(open("wide_be.txt", encoding="utf-16-be").read()))
show(open("windows.txt", encoding="utf-8").readline)
