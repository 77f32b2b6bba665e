def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


data = b"ab\x00\xff'"
print(data, len(data), data[0], data[-2], data[1:3], data[::-1], list(data), data + b"!", data * 2, 97 in data, b"b\0" in data, data < b"b", {data: 1})
attempt(lambda: data[9])
attempt(lambda: data["a"])
attempt(lambda: data + "a")
attempt(lambda: "a" in data)
attempt(lambda: 256 in data)
attempt(lambda: data * 1.5)
