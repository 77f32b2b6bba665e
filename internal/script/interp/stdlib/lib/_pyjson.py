"""Writes JSON, and passes the reading of it to Go."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

__name__ = "json"


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    __module__ = "json.decoder"

    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.strict, self.object_hook, self.object_pairs_hook = strict, object_hook, object_pairs_hook
        self.parse_float, self.parse_int, self.parse_constant = parse_float, parse_int, parse_constant

    def decode(self, s: str) -> Any:
        return _native.read_json(
            s, self.strict, self.object_hook, self.object_pairs_hook, self.parse_float, self.parse_int, self.parse_constant
        )

    def __getattr__(self, name: str) -> NoReturn:
        _native.missing(self, name, "raw_decode")


def loads(s: Any, *, cls: Any = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode().removeprefix("\ufeff")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return (cls or JSONDecoder)(**options).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)


class JSONEncoder:
    __module__ = "json.encoder"

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            self.default = default  # type: ignore[method-assign]

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return write_value(self, o, [], 0)

    def iterencode(self, o: Any) -> Iterator[str]:
        yield write_value(self, o, [], 0)


def write_scalar(encoder: JSONEncoder, value: Any) -> str | None:
    if value is None:
        return "null"
    if isinstance(value, int):
        return "true" if value is True else "false" if value is False else int.__repr__(value)
    if not isinstance(value, float):
        return None
    text = float.__repr__(value)
    if text[-1] in "nf" and not encoder.allow_nan:
        raise ValueError(f"Out of range float values are not JSON compliant: {text}")
    return text.replace("nan", "NaN").replace("inf", "Infinity")


def write_value(encoder: JSONEncoder, value: Any, enclosing: list[Any], depth: int) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        return _native.quote_json(value, encoder.ensure_ascii)
    text = write_scalar(encoder, value)
    if text is not None:
        return text
    for outer in enclosing:
        if outer is value:
            raise ValueError("Circular reference detected")
    enclosing = [*enclosing, value]
    if isinstance(value, (list, tuple)):
        return bracket(encoder, "[]", [write_value(encoder, item, enclosing, depth + 1) for item in value], depth)
    if not isinstance(value, dict):
        return write_value(encoder, encoder.default(value), enclosing, depth)
    entries = []
    for key, item in sorted(value.items()) if encoder.sort_keys else value.items():
        name = key if isinstance(key, str) else write_scalar(encoder, key)
        if name is not None:
            name = _native.quote_json(name, encoder.ensure_ascii)
            entries.append(name + encoder.key_separator + write_value(encoder, item, enclosing, depth + 1))
        elif not encoder.skipkeys:
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
    return bracket(encoder, "{}", entries, depth)


def bracket(encoder: JSONEncoder, brackets: str, items: list[str], depth: int) -> str:
    inner = outer = ""
    if items and encoder.indent is not None:
        unit = encoder.indent if isinstance(encoder.indent, str) else " " * encoder.indent
        outer = "\n" + unit * depth
        inner = outer + unit
    return brackets[0] + inner + (encoder.item_separator + inner).join(items) + outer + brackets[1]


def dumps(obj: Any, *, cls: Any = None, **options: Any) -> Any:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **options: Any) -> None:
    for piece in (cls or JSONEncoder)(**options).iterencode(obj):
        fp.write(piece)
