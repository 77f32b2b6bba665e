def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


data = bytearray(range(48, 58))
data[2:4] = b"abcd"
print(data)
data[::3] = [65] * 4
del data[1]
print(data)
del data[::-4]
data[5:2] = data
del data[:3]
print(data)
attempt(lambda: data.__setitem__(slice(None, None, 2), b"a"))
attempt(lambda: data.__setitem__(slice(1), 5))
attempt(lambda: data.__setitem__(99, 5))
