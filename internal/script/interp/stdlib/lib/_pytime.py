"""The calendar, and times as text. The time zone is UTC."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "time"

tzname = ("UTC", "UTC")
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April May June July August September October November December".split()
FIELDS = "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst".split()
SHORTHAND = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}
UNIX_DAY = 719163  # 1 January 1970


def day_number(year: int, month: int, day: int) -> int:
    """Counts 1 January of the year 1 as day 1. It starts years in March, so that a leap day comes last."""
    carried, month = divmod(month - 3, 12)
    year += carried
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 306


def calendar_day(number: int) -> tuple[int, int, int]:
    year = number * 400 // 146097 + 2
    while day_number(year, 1, 1) > number:
        year -= 1
    month = min((number - day_number(year, 1, 1)) // 28 + 1, 12)
    if day_number(year, month, 1) > number:
        month -= 1
    return year, month, number - day_number(year, month, 0)


class struct_time(tuple):  # type: ignore[type-arg]
    tm_zone, tm_gmtoff = "UTC", 0

    def __getattr__(self, name: str) -> Any:
        return self[FIELDS.index(name)] if name in FIELDS else _native.missing(self, name, "")

    def __repr__(self) -> str:
        return f"time.struct_time({', '.join([f'{name}={value!r}' for name, value in zip(FIELDS, self, strict=False)])})"


def broken_down(number: int, seconds: int, daylight: int) -> struct_time:
    year, month, day = calendar_day(number)
    clock = seconds // 3600, seconds // 60 % 60, seconds % 60
    return struct_time((year, month, day, *clock, (number - 1) % 7, number - day_number(year, 1, 0), daylight))


def gmtime(seconds: float | None = None, /) -> struct_time:
    if seconds is None:
        seconds = _native.time()
    days, rest = divmod(int(seconds // 1) if isinstance(seconds, float) else _native.index(seconds), 86400)
    return broken_down(UNIX_DAY + days, rest, 0)


localtime = gmtime


def checked(t: Any, function: str) -> tuple[int, ...]:
    if not isinstance(t, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(t) != len(FIELDS):
        raise TypeError(f"{function}(): illegal time tuple argument")
    return t


def mktime(t: Any, /) -> float:
    year, month, day, hour, minute, second = checked(t, "mktime")[:6]
    return float((day_number(year, month, day) - UNIX_DAY) * 86400 + hour * 3600 + minute * 60 + second)


def directive(code: str, t: tuple[int, ...], extra: dict[str, str]) -> str:
    year, month, day, hour, minute, second, weekday, yearday, _ = t
    letter = code[-1:]
    if letter in SHORTHAND:
        return expand(SHORTHAND[letter], t, extra)
    numbers = {"d": day, "e": day, "H": hour, "I": (hour - 1) % 12 + 1, "j": yearday, "m": month, "M": minute, "S": second}
    numbers |= {"y": year % 100, "U": (yearday + 6 - (weekday + 1) % 7) // 7, "W": (yearday + 6 - weekday) // 7}
    if letter in numbers:
        return format(numbers[letter], "" if code[0] == "-" else "2" if letter == "e" else "03" if letter == "j" else "02")
    texts = {"A": DAYS[weekday], "a": DAYS[weekday][:3], "B": MONTHS[month - 1], "b": MONTHS[month - 1][:3], "Y": str(year)}
    texts |= {"p": "AM" if hour < 12 else "PM", "w": str((weekday + 1) % 7), "u": str(weekday + 1), "%": "%", "": "%", **extra}
    if letter not in texts:
        _native.refuse(f"%{code} in strftime", "Use codes such as %Y, %m, %d, %H, %M and %S.")
    return texts[letter]


def expand(pattern: str, t: tuple[int, ...], extra: dict[str, str]) -> str:
    text = ""
    while "%" in pattern:
        plain, _, pattern = pattern.partition("%")
        code = pattern[: 2 if pattern.startswith("-") else 1]
        text += plain + directive(code, t, extra)
        pattern = pattern[len(code) :]
    return text + pattern


def strftime(format: str, t: Any = None, /) -> str:
    return expand(format, gmtime() if t is None else checked(t, "strftime"), {"Z": "UTC", "z": "+0000"})


def asctime(t: Any = None, /) -> str:
    return strftime("%c", t)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(gmtime(seconds))
