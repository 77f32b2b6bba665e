def rows():
    row = [1]
    while True:
        yield row
        row = [a + b for a, b in zip([0, *row], [*row, 0])]


for _, row in zip(range(6), rows()):
    print(" ".join(map(str, row)).center(16, "."))
print(next(max(row) for row in rows() if len(row) > 90))
