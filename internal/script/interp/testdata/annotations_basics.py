def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


lives: int = 3
later: list[tuple[int, int]]
def move(position: tuple[float, ...], speed: int | None = None, *rest: "Later", **more: dict[str, int]) -> None:
    step: Undefined = 1
    return step


class Ship:
    name: str
    speed: float = 1.5

    def __init__(self) -> None:
        self.cargo: list[str] = []


print(lives, move(()), Ship.__annotations__, Ship().cargo, hasattr(Ship, "name"), list[int], dict[str, list[int]], int | None, list[int]("ab"))
attempt(lambda: later)
