alive = {1, 2, 3}
try:
    for cell in alive:
        alive.add(cell + 4)
except RuntimeError as error:
    print(error)
names = {"a", "b"}
try:
    for name in names:
        names.remove(name)
except RuntimeError as error:
    print(error, len(names))
frontier, total = {(x, x * x) for x in range(500)}, 0
while frontier:
    total += frontier.pop()[1]
print(total)
