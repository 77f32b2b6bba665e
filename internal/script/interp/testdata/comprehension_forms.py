matrix = [[1, 2, 3], [4, 5, 6]]
print([x for row in matrix for x in row if x % 2 if x > 1], [[row[i] for row in matrix] for i in range(3)])
print({x: y for x, y, _ in matrix}, {x % 3 for row in matrix for x in row}, ["odd" if x % 2 else "even" for x in matrix[0]])
print([(x, y) for x in range(3) for y in range(x)], [x for x in [x for x in range(3)] for x in [x * 2]])
