def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


data = b" Hello, w\xe9rld\x1c\n"
print(data.strip(), data.split(), data.split(b","), data.upper(), data.title(), data.swapcase(), data.find(b"l"), data.rfind(108), data.count(b"l"))
print(data.replace(b"l", b"L", 2), data.partition(b","), b"-".join([b"a", bytearray(b"b")]), data.splitlines(), b"7".zfill(3), b"a".center(3, b"*"))
print(b"\xe9".isalpha(), b"12".isdigit(), data.startswith((b"x", b" ")), data.translate(bytes.maketrans(b"lo", b"01"), b" "))
attempt(lambda: data.split(","))
attempt(lambda: data.index(b"z"))
attempt(lambda: data.startswith("a"))
attempt(lambda: b"".join(["a"]))
