from typing import Generic, List, NamedTuple, NewType, Protocol, TypedDict, TypeVar

T = TypeVar("T")


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: List[T] = []


class Drawable(Protocol):
    def draw(self) -> None: ...


class Hand(List[int]):
    pass


class Move(NamedTuple):
    row: int
    column: int = 0

    def flipped(self) -> "Move":
        return Move(self.column, self.row)


class Save(TypedDict, total=False):
    best: int


print(T, Stack[int]().items, Hand([1]), Move(1).flipped(), Move, Move.__annotations__, Save(best=1), NewType("Id", int)(4))
print(NamedTuple("Pair", [("a", int)])(1), TypedDict("D", {"a": int})(a=1))
