from enum import Enum


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class State(Enum):
    MENU = 1
    PLAY = 2
    START = 1
    OVER = "over"


print(State.MENU, repr(State.OVER), f"{State.PLAY} {State.PLAY:>12}|", State, type(State.MENU), State.PLAY.name, State.PLAY.value)
print(list(State), len(State), list(reversed(State)), State.START is State.MENU, list(State.__members__), State._member_names_)
print(State(2), State["OVER"], State(State.PLAY), State.MENU in State, 2 in State, 9 in State, bool(State.MENU), bool(State))
print(State.MENU == 1, State.MENU != State.PLAY, {State.MENU: "m"}[State(1)], isinstance(State.MENU, Enum), State.MENU.PLAY)
show(lambda: State(7), lambda: State["x"], lambda: State.NOPE, lambda: State.MENU < State.PLAY, lambda: State.MENU + 1)
show(lambda: setattr(State, "MENU", 5), lambda: delattr(State, "MENU"), lambda: setattr(State.MENU, "value", 5))
match State.PLAY:
    case State.MENU:
        print("menu")
    case State.PLAY:
        print("play")
