def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for data in (b"", b"\x01\x02", b"\xff\xfe", b"\x80" + bytes(9), [1, 0], bytearray(b"ab")):
    print(int.from_bytes(data), int.from_bytes(data, "little"), int.from_bytes(data, byteorder="big", signed=True))
print(bool.from_bytes(b"\x02"))
attempt(lambda: int.from_bytes("ab"))
attempt(lambda: int.from_bytes(3))
