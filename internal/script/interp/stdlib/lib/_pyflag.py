"""Enumerations whose members are bits that can be combined."""

from __future__ import annotations

from _pyenum import Enum, ShownAsValue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "enum"


def known_bits(cls: Any) -> int:
    bits = 0
    for member in cls.__members__.values():
        bits |= member._value_
    return bits


def binary(value: int, width: int) -> str:
    return f"0b{int(value < 0)} {value & (1 << width) - 1:0{width}b}"


class Flag(Enum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """Makes the member for a combination that has no name of its own."""
        if not isinstance(value, int):
            return None
        known = known_bits(cls)
        span = 1 << known.bit_length()
        if not issubclass(cls, int) and (not -span <= value < span or value & (span - 1) & ~known):
            width = max(value.bit_length(), known.bit_length())
            given, allowed = binary(value, width), binary(known, width)
            raise ValueError(f"{cls!r} invalid value {value!r}\n    given {given}\n  allowed {allowed}")
        if value < 0:
            return cls(value + (span if value >= -span else 1 << value.bit_length()))  # type: ignore[call-arg, unused-ignore]
        member: Any = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        member._value_ = value
        names = [part._name_ for part in member]
        if names and value & ~known:
            names.append(str(value & ~known))
        member._name_ = "|".join(names) or None
        cls.__by_value__[value] = member
        return member

    def __combine__(self, other: Any, operator: str) -> Any:
        if isinstance(other, type(self)):
            other = other._value_
        elif not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(getattr(self._value_, operator)(other))

    def __or__(self, other: Any) -> Any:
        return self.__combine__(other, "__or__")

    def __and__(self, other: Any) -> Any:
        return self.__combine__(other, "__and__")

    def __xor__(self, other: Any) -> Any:
        return self.__combine__(other, "__xor__")

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        return type(self)(~self._value_ if isinstance(self, int) else known_bits(type(self)) & ~self._value_)

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}")
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self) -> Iterator[Any]:
        return iter([member for member in type(self) if member._value_ & self._value_])

    def __len__(self) -> int:
        return int(self._value_).bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._value_!r}>" if self._name_ is None else super().__repr__()

    def __str__(self) -> str:
        return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else super().__str__()


class IntFlag(int, ShownAsValue, Flag):
    __repr__, __str__, __format__ = Flag.__repr__, ShownAsValue.__str__, ShownAsValue.__format__
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__
