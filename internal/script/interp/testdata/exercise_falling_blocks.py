piece = [(0, 0), (1, 0), (2, 0), (2, 1)]
for _ in range(4):
    piece = [(-y, x) for x, y in piece]
    left, top = map(min, zip(*piece))
    print(sorted((x - left, y - top) for x, y in piece))
well = [[0, 1, 0], [1, 1, 1], [1, 0, 1], [1, 1, 1]]
kept = [row for row in well if not all(row)]
well[:] = [[0] * 3 for _ in range(len(well) - len(kept))] + kept
print(*("".join(".#"[cell] for cell in row) for row in well), sep="\n")
