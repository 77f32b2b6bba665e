def place(size, columns=()):
    if len(columns) == size:
        yield columns
        return
    for column in range(size):
        if all(abs(column - other) not in (0, len(columns) - row) for row, other in enumerate(columns)):
            yield from place(size, (*columns, column))


print(list(place(6)), sum(1 for _ in place(5)))
