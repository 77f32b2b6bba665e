values = (7.5, -7.5, 0.0, -0.0, 1e300, 0.1, 6, float("inf"))
for a in values:
    print([(a // b, a % b) for b in (2.0, -2.0, 0.1, 1e-300, float("inf"), -float("inf"))], divmod(a, 0.7))
