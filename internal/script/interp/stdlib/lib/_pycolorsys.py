"""Converts colours whose parts go from 0 to 1."""

from __future__ import annotations

__name__ = "colorsys"


def hue_of(r: float, g: float, b: float) -> float:
    high = max(r, g, b)
    spread = high - min(r, g, b)
    red, green, blue = (high - r) / spread, (high - g) / spread, (high - b) / spread
    sixths = blue - green if r == high else 2.0 + red - blue if g == high else 4.0 + green - red
    return sixths / 6.0 % 1.0


def rgb_to_hsv(r: float, g: float, b: float) -> tuple[float, float, float]:
    high, low = max(r, g, b), min(r, g, b)
    return (0.0, 0.0, high) if high == low else (hue_of(r, g, b), (high - low) / high, high)


def rgb_to_hls(r: float, g: float, b: float) -> tuple[float, float, float]:
    high, low = max(r, g, b), min(r, g, b)
    lightness = (high + low) / 2.0
    if high == low:
        return 0.0, lightness, 0.0
    return hue_of(r, g, b), lightness, (high - low) / (high + low if lightness <= 0.5 else 2.0 - high - low)


def hsv_to_rgb(h: float, s: float, v: float) -> tuple[float, float, float]:
    if s == 0.0:
        return v, v, v
    sector = int(h * 6.0)
    within = h * 6.0 - sector
    low, falling, rising = v * (1.0 - s), v * (1.0 - s * within), v * (1.0 - s * (1.0 - within))
    ramp = (v, falling, low, low, rising, v)
    return ramp[sector % 6], ramp[(sector + 4) % 6], ramp[(sector + 2) % 6]


def channel(low: float, high: float, hue: float) -> float:
    hue %= 1.0
    if hue < 1 / 6:
        return low + (high - low) * hue * 6.0
    if hue < 0.5:
        return high
    return low + (high - low) * (2 / 3 - hue) * 6.0 if hue < 2 / 3 else low


def hls_to_rgb(h: float, l: float, s: float) -> tuple[float, float, float]:  # noqa: E741
    if s == 0.0:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high
    return channel(low, high, h + 1 / 3), channel(low, high, h), channel(low, high, h - 1 / 3)
