grid = [list(row) for row in ("..#..", ".##..", "#...#", "..#..")]
queue, filled = [(0, 4)], 0
while queue:
    y, x = queue.pop(0)
    if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == ".":
        grid[y][x] = "o"
        filled += 1
        queue += [(y + dy, x + dx) for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0))]
print(filled, *map("".join, grid), sep="\n")
