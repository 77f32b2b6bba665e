class State:
    def enter(self):
        print("->", type(self).__name__)
        return self


class Menu(State):
    def on(self, key):
        return Playing().enter() if key == "space" else self


class Playing(State):
    def on(self, key):
        return {"p": lambda: Paused(self).enter(), "q": Menu().enter}.get(key, lambda: self)()


class Paused(State):
    def __init__(self, game):
        self.game = game

    def on(self, key):
        return self.game.enter()


state = Menu()
for key in "x space x p x q".split():
    state = state.on(key)
