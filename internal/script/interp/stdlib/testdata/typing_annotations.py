from typing import TYPE_CHECKING, Any, Callable, Dict, Final, List, Literal, Optional, Sequence, Tuple, Union, cast


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


LIMIT: Final[int] = 3


def nearest(points: List[Tuple[int, int]], key: Optional[Callable[[int], Any]] = None) -> Dict[str, "Later"]:
    return cast(Dict[str, int], {})


print(nearest([]), TYPE_CHECKING, List[int], Optional[str], Union[int, str, None], Tuple[int, ...], Callable[[int], None], Literal["a", 1])
print(List[int] | None, int | List[int], Union[int], Any, List[int] == List[int], isinstance([], List), isinstance("", Sequence))
show(lambda: isinstance([], List[int]), List)
