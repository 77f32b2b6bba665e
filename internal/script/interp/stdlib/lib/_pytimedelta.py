"""Lengths of time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "datetime"

SECOND = 10**6  # in microseconds
DAY = 86400 * SECOND


def nearest(numerator: int, denominator: int) -> int:
    """Divides, and rounds a half to the even number."""
    whole, rest = divmod(numerator, denominator)
    excess = abs(2 * rest) - abs(denominator)
    return whole + (excess > 0 or excess == 0 and whole % 2 == 1)


class Ordered:
    """Compares values of one kind by a count of microseconds."""

    _count: int

    def _comparable(self, other: Any) -> bool:
        return isinstance(other, timedelta)

    def __eq__(self, other: Any) -> bool:
        return self._count == other._count if self._comparable(other) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return self._count < other._count if self._comparable(other) else NotImplemented

    def __le__(self, other: Any) -> bool:
        return self._count <= other._count if self._comparable(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._count)


class timedelta(Ordered):
    def __init__(
        self,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> None:
        total, scale = 0, 1
        for name, amount, unit in (
            ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000),
            ("seconds", seconds, SECOND),
            ("minutes", minutes, 60 * SECOND),
            ("hours", hours, 3600 * SECOND),
            ("days", days, DAY),
            ("weeks", weeks, 7 * DAY),
        ):
            if not isinstance(amount, (int, float)):
                raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
            whole = int(amount)
            numerator, denominator = ((amount - whole) * unit).as_integer_ratio()
            total, scale = (total + whole * unit * scale) * denominator + numerator * scale, scale * denominator
        self._count = nearest(total, scale)
        if abs(self.days) > 999999999:
            raise OverflowError(f"days={self.days}; must have magnitude <= 999999999")

    @property
    def days(self) -> int:
        return self._count // DAY

    @property
    def seconds(self) -> int:
        return self._count % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._count % SECOND

    def total_seconds(self) -> float:
        return self._count / SECOND

    def __repr__(self) -> str:
        parts = [f"{name}={getattr(self, name)}" for name in ("days", "seconds", "microseconds") if getattr(self, name)]
        return f"datetime.timedelta({', '.join(parts) or 0})"

    def __str__(self) -> str:
        days = f"{self.days} day{'' if abs(self.days) == 1 else 's'}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"

    def __bool__(self) -> bool:
        return self._count != 0

    def __neg__(self) -> timedelta:
        return lasting(-self._count)

    def __pos__(self) -> timedelta:
        return self

    def __abs__(self) -> timedelta:
        return lasting(abs(self._count))

    def __add__(self, other: Any) -> timedelta:
        return lasting(self._count + other._count) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: Any) -> timedelta:
        return lasting(self._count - other._count) if isinstance(other, timedelta) else NotImplemented

    def __mod__(self, other: Any) -> timedelta:
        return lasting(self._count % other._count) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, (int, float)):
            return NotImplemented
        numerator, denominator = other.as_integer_ratio()
        return lasting(nearest(self._count * numerator, denominator))

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, (int, float)):
            numerator, denominator = other.as_integer_ratio()
            return lasting(nearest(self._count * denominator, numerator))
        return self._count / other._count if isinstance(other, timedelta) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, int):
            return lasting(self._count // other)
        return self._count // other._count if isinstance(other, timedelta) else NotImplemented


def lasting(microseconds: int) -> timedelta:
    made = object.__new__(timedelta)
    made._count = microseconds
    return made
