big = 2**63
for a in (big - 1, -big, big, 3037000500, -1):
    for b in (1, -1, big - 1, -big, 3037000500):
        print(a + b, a - b, a * b, a // b, a % b)
print(-(-big), abs(-big), ~big, ~(big - 1), (big + 5) - big, type(big - 1))
