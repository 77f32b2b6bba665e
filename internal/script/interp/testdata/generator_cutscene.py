def wait(ticks):
    for _ in range(ticks):
        yield


def walk(name, steps):
    for step in range(steps):
        print(tick, name, step)
        yield from wait(steps)


tasks, tick = [walk("cat", 2), walk("dog", 3)], 0
while tasks:
    tasks = [task for task in tasks if next(task, "over") != "over"]
    tick += 1
print(tick)
