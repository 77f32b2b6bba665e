seed = 7
def rand(n):
    global seed
    seed = (seed * 1103515245 + 12345) % 2**31
    return seed // 256 % n


for size in (0, 1, 2, 63, 64, 65, 200, 1000):
    pairs = [(rand(10), i) for i in range(size)]
    by_key = sorted(pairs, key=lambda p: p[0])
    backwards = sorted(pairs, key=lambda p: p[0], reverse=True)
    print(by_key == sorted(pairs), hash(tuple(by_key)), hash(tuple(backwards)))
    print(sorted(rand(1000) for _ in range(size))[::40], sorted(str(rand(99)) for _ in range(size))[::40], sorted(rand(99) / 7 for _ in range(size))[::90])
