"""Averages and spreads of ints and floats. Sums are exact, and only the result is rounded."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "statistics"


class StatisticsError(ValueError):
    pass


def scaled(data: Iterable[Any]) -> tuple[list[int], int, bool]:
    """Returns the numbers as ints over one denominator, and whether they all were ints."""
    numbers = list(data)
    for x in numbers:
        if not isinstance(x, (int, float)):
            raise TypeError(f"can't convert type {type(x).__name__!r} to numerator/denominator")
        if x - x != 0:
            _native.refuse("statistics of inf or nan", "Leave those numbers out.")
    ratios = [x.as_integer_ratio() for x in numbers]
    denominator = max([d for _, d in ratios], default=1)  # each is a power of two
    return [n * (denominator // d) for n, d in ratios], denominator, all(isinstance(x, int) for x in numbers)


def quotient(numerator: int, denominator: int, whole: bool) -> float:
    return numerator // denominator if whole and numerator % denominator == 0 else numerator / denominator


def mean(data: Iterable[Any]) -> float:
    numbers, denominator, whole = scaled(data)
    if not numbers:
        raise StatisticsError("mean requires at least one data point")
    return quotient(sum(numbers), denominator * len(numbers), whole)


def fmean(data: Iterable[Any], weights: Any = None) -> float:
    if weights is not None:
        _native.refuse("statistics.fmean with weights", "Divide the sum of the products by the sum of the weights.")
    numbers = list(data)
    if not numbers:
        raise StatisticsError("fmean requires at least one data point")
    return _native.fsum(numbers) / len(numbers)


def spread(name: str, data: Iterable[Any], centre: Any, lost: int) -> tuple[int, int, bool]:
    """Returns the variance as a fraction, with lost degrees of freedom taken from the count."""
    if centre is not None:
        _native.refuse(f"statistics.{name} with a mean", "Leave the mean out.")
    numbers, denominator, whole = scaled(data)
    n = len(numbers)
    if n <= lost:
        raise StatisticsError(f"{name} requires at least {'two data points' if lost else 'one data point'}")
    return n * sum(x * x for x in numbers) - sum(numbers) ** 2, n * (n - lost) * denominator**2, whole


def square_root(numerator: int, denominator: int) -> float:
    shift = max(64 + (denominator.bit_length() - numerator.bit_length()) // 2, 0)
    root = _native.isqrt((numerator << 2 * shift) // denominator)
    inexact = root * root * denominator != numerator << 2 * shift
    return (root | inexact) / (1 << shift)  # an odd last bit makes the division round as the true root would


def variance(data: Iterable[Any], xbar: Any = None) -> float:
    return quotient(*spread("variance", data, xbar, 1))


def pvariance(data: Iterable[Any], mu: Any = None) -> float:
    return quotient(*spread("pvariance", data, mu, 0))


def stdev(data: Iterable[Any], xbar: Any = None) -> float:
    return square_root(*spread("stdev", data, xbar, 1)[:2])


def pstdev(data: Iterable[Any], mu: Any = None) -> float:
    return square_root(*spread("pstdev", data, mu, 0)[:2])


def middle(data: Iterable[Any]) -> list[Any]:
    ordered = sorted(data)
    if not ordered:
        raise StatisticsError("no median for empty data")
    return ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1]


def median(data: Iterable[Any]) -> Any:
    items = middle(data)
    return items[0] if len(items) == 1 else (items[0] + items[1]) / 2


def median_low(data: Iterable[Any]) -> Any:
    return middle(data)[0]


def median_high(data: Iterable[Any]) -> Any:
    return middle(data)[-1]


def multimode(data: Iterable[Any]) -> list[Any]:
    counts: dict[Any, int] = {}
    for item in data:
        counts[item] = counts.get(item, 0) + 1
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def mode(data: Iterable[Any]) -> Any:
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]
