print([hash(x) for x in (0.0, -0.0, 1.0, -1.0, 0.5, -0.1, 1e300, 5e-324, 2.0**61, 123456.789, float("inf"), -float("inf"))])
