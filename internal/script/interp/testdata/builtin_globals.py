def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


score = 1
globals()["score"] += 1
globals()["made"] = "new"
globals().update(extra=3)


def level_2():
    return globals()["score"], made, extra


print(globals()["level_" + str(score)](), "score" in globals(), "nothing" in globals(), globals().get("nothing", 0), globals()["__name__"])
print(sorted(name for name in globals() if name.startswith("level")))
del globals()["made"]
attempt(lambda: made)
attempt(lambda: globals()["made"])
