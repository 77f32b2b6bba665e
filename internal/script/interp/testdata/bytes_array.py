def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


data = bytearray(b"abc")
data[0] = 65
data.append(33)
data.extend(b"xy")
data += data[:]
data.insert(-1, 39)
print(data, data.pop(), data.pop(0), data == bytes(data), data.upper(), data[:2], b"a" + data[:1], data.copy().split(b"!"))
data.remove(33)
data.reverse()
data *= 2
print(data, data.decode(), bytearray(2), bytearray("é", "utf-8"))
attempt(lambda: hash(data))
attempt(lambda: data.append(256))
attempt(lambda: bytearray().pop())
attempt(lambda: data.remove(0))
