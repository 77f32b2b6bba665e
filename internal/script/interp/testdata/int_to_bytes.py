def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for n in (0, 1, 127, 128, 255, 256, -1, -128, -129, 2**64):
    for size in (1, 2, 9):
        attempt(lambda: (n.to_bytes(size, "little", signed=True), n.to_bytes(size)))
attempt(lambda: (0).to_bytes(0))
attempt(lambda: (1).to_bytes(-1))
attempt(lambda: (1).to_bytes(1, "middle"))
