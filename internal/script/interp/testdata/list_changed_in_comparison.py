def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Clearing:
    def __eq__(self, other):
        victim.clear()
        return answer

    def __repr__(self):
        victim.clear()
        return "Clearing"


for answer in (False, True):
    for action in (lambda: 1 in victim, lambda: victim.count(1), lambda: victim.remove(1), lambda: victim.index(1), lambda: repr(victim)):
        victim = [Clearing(), Clearing(), 1]
        attempt(action)
        print(len(victim))


class Shrinking:
    def __index__(self):
        del victim[1:]
        return 3


victim = list(range(9))
attempt(lambda: victim[Shrinking()])
victim = list(range(9))
attempt(lambda: victim[: Shrinking()])
victim = list(range(9))
attempt(lambda: victim.pop(Shrinking()))
