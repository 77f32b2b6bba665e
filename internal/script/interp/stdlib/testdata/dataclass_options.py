from dataclasses import FrozenInstanceError, dataclass, field


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


@dataclass(frozen=True, order=True)
class Cell:
    row: int
    column: int = 0
    note: str = field(default="", compare=False, repr=False)


@dataclass(slots=True, eq=False)
class Light:
    on: bool = False


@dataclass(kw_only=True, unsafe_hash=True)
class Size:
    width: int = 1
    height: int


print(sorted([Cell(2), Cell(1, 5), Cell(1, 2)]), Cell(1, note="a") == Cell(1), len({Cell(1), Cell(1)}), Cell(1) >= Cell(1))
print(issubclass(FrozenInstanceError, AttributeError), Light() == Light(), Size(height=2), hash(Size(height=2)) == hash((1, 2)))
light = Light()
light.on = True
print(light)
show(lambda: setattr(Cell(1), "row", 2), lambda: delattr(Cell(1), "row"), lambda: setattr(light, "x", 1), Size, lambda: Cell(1) < 1)
