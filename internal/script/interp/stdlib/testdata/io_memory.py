import io


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


text = io.StringIO("one\ntwo\r\nthree")
print(repr(text.readline()), text.tell(), text.write("T"), list(text), repr(text.getvalue()))
print("more", 1, file=text)
print(text.seek(30), text.write("!"), repr(text.getvalue()), text.truncate(2), text.getvalue(), text.tell())
for newline in None, "", "\r", "\r\n":
    print(list(io.StringIO("a\r\nb\rc\n\r", newline)))
with io.BytesIO(b"ab\ncd") as data:
    print(data.read(1), data.readline(), data.seek(-1, 2), data.write(b"XY"), data.getvalue(), data.seek(0), data.readlines())
show(data.getvalue, lambda: text.write(1), lambda: io.BytesIO("a"), lambda: text.seek(-1), lambda: io.StringIO(1))
