"""Dates and times with no time zone. Each holds the microseconds since day 0."""

from __future__ import annotations

import _native
from _pytime import UNIX_DAY, broken_down, calendar_day, day_number, expand
from _pytimedelta import DAY, SECOND, Ordered, lasting, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "datetime"

MINYEAR, MAXYEAR = 1, 9999
PARTS = ("year", "month", "day", "hour", "minute", "second", "microsecond")


def reject_zone(zone: Any) -> None:
    if zone is not None:
        _native.refuse("a time zone", "The game's clock has none. Leave it out.")


def at(cls: Any, count: int) -> Any:
    if not 1 <= count // DAY < day_number(MAXYEAR + 1, 1, 1):
        raise OverflowError("date value out of range")
    made = object.__new__(cls)
    made._count = count if issubclass(cls, datetime) else count - count % DAY
    return made


def part(index: int) -> Any:
    return property(lambda self: self._parts()[index])


class Lacking(type):
    def __getattr__(cls, name: str) -> Any:
        if name in "astimezone combine dst fold fromisocalendar isocalendar max min resolution strptime time timetz".split():
            _native.refuse(f"{cls.__name__}.{name}", "Use the parts, such as year, day and hour, and strftime.")
        raise AttributeError(f"type object 'datetime.{cls.__name__}' has no attribute {name!r}")


class date(Ordered, metaclass=Lacking):
    year, month, day = part(0), part(1), part(2)

    def __init__(self, year: int, month: int, day: int) -> None:
        year, month, day = _native.index(year), _native.index(month), _native.index(day)
        if not MINYEAR <= year <= MAXYEAR:
            raise ValueError(f"year {year} is out of range")
        if not 1 <= month <= 12:
            raise ValueError("month must be in 1..12")
        if day < 1 or day_number(year, month, day) > day_number(year, month + 1, 0):
            raise ValueError("day is out of range for month")
        self._count = day_number(year, month, day) * DAY

    @classmethod
    def today(cls) -> Any:
        return cls.fromtimestamp(_native.time())

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: None = None) -> Any:
        reject_zone(tz)
        return at(cls, UNIX_DAY * DAY + timedelta(seconds=timestamp)._count)

    @classmethod
    def fromordinal(cls, n: int, /) -> Any:
        return at(cls, n * DAY)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        shape = "".join(["0" if c.isdigit() else c for c in text]).replace("T", " ")
        if len(text) not in (10, 16, 19, 23, 26) or not "0000-00-00 00:00:00.000000".startswith(shape):
            if shape.startswith(("00000000", "0000-W", "0000W", "0000-00-00 ")):
                _native.refuse(f"the form of {text!r} in fromisoformat", "Write it as in 2026-01-31 12:30:00.")
        elif issubclass(cls, datetime) or len(text) == 10:
            pieces = text[:4], text[5:7], text[8:10], text[11:13], text[14:16], text[17:19], text[20:] and text[20:].ljust(6, "0")
            return cls(*[int(piece) for piece in pieces if piece])
        raise ValueError(f"Invalid isoformat string: {text!r}")

    def _parts(self) -> tuple[int, ...]:
        return calendar_day(self.toordinal())

    def _comparable(self, other: Any) -> bool:
        return isinstance(other, date) and isinstance(other, datetime) == isinstance(self, datetime)

    def toordinal(self) -> int:
        return self._count // DAY

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def timetuple(self) -> tuple[int, ...]:
        return broken_down(self.toordinal(), self._count % DAY // SECOND, -1)

    def strftime(self, format: str) -> str:
        return expand(format, self.timetuple(), {"f": f"{self._count % SECOND:06}", "z": "", "Z": ""})

    def ctime(self) -> str:
        return self.strftime("%c")

    def isoformat(self) -> str:
        return "{:04}-{:02}-{:02}".format(*self._parts())

    def replace(self, *leading: int, **changes: int) -> Any:
        return type(self)(**dict(zip(PARTS, leading + self._parts()[len(leading) :], strict=False)) | changes)

    def __str__(self) -> str:
        return self.isoformat().replace("T", " ")

    def __repr__(self) -> str:
        parts = self._parts()
        while len(parts) > 5 and parts[-1] == 0:
            parts = parts[:-1]
        return f"{'datetime.' if type(self) in (date, datetime) else ''}{type(self).__name__}{parts}"

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __add__(self, other: Any) -> Any:
        return at(type(self), self._count + other._count) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return at(type(self), self._count - (other._count if isinstance(self, datetime) else other.days * DAY))
        return lasting(self._count - other._count) if self._comparable(other) else NotImplemented

    def __getattr__(self, name: str) -> NoReturn:
        _native.missing(self, name, "astimezone dst fold isocalendar time timetz tzname utcoffset utctimetuple")


class datetime(date):
    hour, minute, second, microsecond = part(3), part(4), part(5), part(6)
    tzinfo = None

    def __init__(
        self,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: None = None,
    ) -> None:
        reject_zone(tzinfo)
        super().__init__(year, month, day)
        count = 0
        for name, value, limit in zip(PARTS[3:], (hour, minute, second, microsecond), (24, 60, 60, SECOND), strict=True):
            if not 0 <= _native.index(value) < limit:
                raise ValueError(f"{name} must be in 0..{limit - 1}")
            count = count * limit + value
        self._count += count

    @classmethod
    def now(cls, tz: None = None) -> Any:
        return cls.fromtimestamp(_native.time(), tz)

    utcnow = now

    def _parts(self) -> tuple[int, ...]:
        return (*self.timetuple()[:6], self._count % SECOND)

    def timestamp(self) -> float:
        return (self._count - UNIX_DAY * DAY) / SECOND

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        lengths = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
        lengths["auto"] = 15 if self.microsecond else 8
        if timespec not in lengths:
            raise ValueError("Unknown timespec value")
        return super().isoformat() + sep + self.strftime("%H:%M:%S.%f")[: lengths[timespec]]

    def date(self) -> Any:
        return at(date, self._count)
