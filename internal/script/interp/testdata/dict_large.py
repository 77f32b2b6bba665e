table = {}
for i in range(3000):
    table[i * 7919 % 1009, i % 3] = i
    if i % 4 == 0:
        del table[next(iter(table))]
    if i % 50 == 49:
        table.popitem()
print(len(table), list(table.items())[::150], sum(table.values()), next(reversed(table)))
while len(table) > 3:
    table.pop(next(iter(table)))
print(table, table.copy() == table)
