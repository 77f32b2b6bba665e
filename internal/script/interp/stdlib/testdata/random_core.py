import random

for seed in 0, 1, 42, -7, 2**32, 2**64 - 1, 10**30, "level 1", b"x", bytearray(b"y"), 1.5, -2.5, True:
    random.seed(seed)
    print(random.random(), random.randint(1, 6), random.getrandbits(70), random.uniform(-1, 5), random.choice("abcdef"))
random.seed(3)
print(sum(random.randint(0, 1000) for _ in range(3000)))
