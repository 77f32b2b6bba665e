def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


nothing, lives = None, 3
attempt(lambda: "Lives: " + lives)
attempt(lambda: lives + "1")
attempt(lambda: nothing.x)
attempt(lambda: nothing[0])
attempt(lambda: nothing + 1)
attempt(lambda: lives[0])
attempt(lambda: lives())
attempt(lambda: lives > "2")
attempt(lambda: int("3.5"))
attempt(lambda: lives % 0)
attempt(lambda: lvies)
attempt(lambda: "a" in lives)
attempt(lambda: [1, 2][lives / 3])
attempt(lambda: "abc".append("d"))
try:
    "abc"[0] = "x"
except Exception as error:
    print(type(error).__name__, error)
try:
    nothing.x = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    lives[0] = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    del lives[0]
except Exception as error:
    print(type(error).__name__, error)
try:
    nothing += 1
except Exception as error:
    print(type(error).__name__, error)
