"""Context managers."""

from __future__ import annotations

from _pyfunctools import update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "contextlib"


class GeneratorContext:
    def __init__(self, start: Callable[[], Any]) -> None:
        self._start = start
        self.gen = start()

    def __call__(self, function: Any) -> Any:
        def wrapper(*args: Any, **keywords: Any) -> Any:
            with GeneratorContext(self._start):
                return function(*args, **keywords)

        return update_wrapper(wrapper, function)

    def __enter__(self) -> Any:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        try:
            if error is None:
                next(self.gen)
            else:
                self.gen.throw(error)
        except StopIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if raised is not error and not (isinstance(error, StopIteration) and raised.__cause__ is error):
                raise
            return False
        raise RuntimeError("generator didn't stop" + ("" if error is None else " after throw()"))


def contextmanager(func: Any) -> Any:
    return update_wrapper(lambda *args, **keywords: GeneratorContext(lambda: func(*args, **keywords)), func)


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: Any) -> None:
        self.thing.close()


class suppress:
    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        return isinstance(error, self._exceptions)
