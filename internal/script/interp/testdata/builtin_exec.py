exec("made = 1\ndef bump():\n    global made\n    made += 1\n    return made")
print(bump(), made)
space = {"start": 3}
exec("class Box:\n    size = start\nbox = Box()\ndel start", space)
print(space["box"].size, "start" in space, space["Box"].__name__)


def inside():
    x = 1
    exec("x = 2; print(x)")
    own = {}
    exec("y = 1\nglobal z\nz = y + 1", globals(), own)
    return x, own, z


print(inside())
for text in ("if x", "  x = 1", "del nothing", "return 1"):
    try:
        exec(text)
    except Exception as error:
        print(type(error).__name__)
exec("global x\nx += 1\nprint(x, y)", {"x": 1, "y": 1}, {"x": 5, "y": 5})
