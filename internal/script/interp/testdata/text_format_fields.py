print("{} {}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{x}-{y!r}".format(x=1, y="é"), "{{{}}}".format(3), "{!a} {!s:>5}".format("é", None))
print("{0[1]} {0[0][k]} {1.real} {p[-1]}".format([{"k": 5}, 6], 7, p={"-1": 8}), "{:{}.{}f}|{:{fill}^7}".format(3.14159, 8, 2, "a", fill="*"))
