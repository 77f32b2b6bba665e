def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


data = bytes.fromhex("00 ff10 Ab7f")
print(data, data.hex(), data.hex(":"), data.hex(" ", 2), data.hex(b"-", -2), bytearray.fromhex("41"))
attempt(lambda: bytes.fromhex("1"))
attempt(lambda: bytes.fromhex("0 1"))
attempt(lambda: bytes.fromhex("zz"))
