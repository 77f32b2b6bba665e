def neighbours(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}


alive = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
for generation in range(8):
    candidates = alive.union(*(neighbours(*cell) for cell in alive))
    alive = {c for c in candidates if len(neighbours(*c) & alive) in ((2, 3) if c in alive else (3,))}
    print(generation, sorted(alive))
