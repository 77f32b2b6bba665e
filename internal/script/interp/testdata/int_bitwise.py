values = (0, 12, -12, 2**64 + 5, -(2**64) - 5, True)
for a in values:
    print([(a & b, a | b, a ^ b) for b in values])
