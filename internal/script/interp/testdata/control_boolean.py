values = [0, 1, "", "a", [], None, 0.0]
for a in values:
    print([a and b for b in values], [a or b for b in values], not a, "yes" if a else "no")
key = "x"
print(key == "left" or "a", 1 < 2 < 3 != 4, 1 < 3 < 2, not 1 == 2, None is not None, 1 in [1] in [[1]], True + True, 1 == 1.0 is not None)
