def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Fails:
    def __init__(self, where):
        self.where = where

    def __enter__(self):
        if self.where == "enter":
            raise ValueError("enter")

    def __exit__(self, *details):
        print("exit", details[0])
        if self.where == "exit":
            raise KeyError("exit")


class Half:
    def __enter__(self):
        pass


def use(manager):
    with manager as (a, b):
        pass


attempt(lambda: use(Fails("enter")))
attempt(lambda: use(Fails("exit")))
attempt(lambda: use(Fails("target")))
attempt(lambda: use(5))
attempt(lambda: use(Half()))
