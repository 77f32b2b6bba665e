def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


enemies = {"a": 0, "b": 1, "c": 0}
try:
    for name in enemies:
        del enemies[name]
except RuntimeError as error:
    print(error)
for name, health in list(enemies.items()):
    if health == 0:
        del enemies[name]
for name in enemies:
    enemies[name] += 1
print(enemies)
walker = iter(enemies.values())
enemies["z"] = 1
attempt(lambda: next(walker))
attempt(lambda: enemies.pop("z"))
attempt(lambda: next(walker))
walker = iter(enemies)
print(list(walker))
enemies["y"] = 1
print(list(walker))
