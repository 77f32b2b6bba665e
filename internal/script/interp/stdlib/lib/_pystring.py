"""Classes of characters, and templates."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "string"

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = "01234567"
punctuation = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


def name_at_start(text: str) -> str:
    name = text[: len(text) - len(text.lstrip(ascii_letters + digits + "_"))]
    return name if name.isidentifier() else ""


class Template:
    delimiter = "$"

    def __init_subclass__(cls) -> None:
        for name in "pattern", "idpattern", "braceidpattern", "flags":
            if hasattr(cls, name):
                _native.refuse(f"Template.{name}", "Use the usual names, or str.format.")

    def __init__(self, template: str) -> None:
        self.template = template

    def _pieces(self) -> Iterator[tuple[str, str | None]]:
        """Gives each piece's text and name. The name is None for plain text, and empty for an invalid placeholder."""
        mark, rest = self.delimiter, self.template
        while mark in rest:
            plain, _, rest = rest.partition(mark)
            yield plain, None
            if rest.startswith(mark):
                yield mark, None
                written = mark
            else:
                name = written = name_at_start(rest)
                inner = name_at_start(rest[1:])
                if inner and rest.startswith("{" + inner + "}"):
                    name, written = inner, "{" + inner + "}"
                if not name:
                    self._fault = len(self.template) - len(rest)
                yield mark + written, name
            rest = rest[len(written) :]
        yield rest, None

    def _fill(self, mapping: Any, keywords: dict[str, Any], safe: bool) -> str:
        filled = []
        for text, name in self._pieces():
            if name == "" and not safe:
                lines = self.template[: self._fault].splitlines()
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            try:
                filled.append(str(keywords[name] if name in keywords else mapping[name]) if name else text)
            except KeyError:
                if not safe:
                    raise
                filled.append(text)
        return "".join(filled)

    def substitute(self, mapping: Any = None, /, **keywords: Any) -> str:
        return self._fill({} if mapping is None else mapping, keywords, safe=False)

    def safe_substitute(self, mapping: Any = None, /, **keywords: Any) -> str:
        return self._fill({} if mapping is None else mapping, keywords, safe=True)

    def is_valid(self) -> bool:
        return all(name != "" for _, name in self._pieces())

    def get_identifiers(self) -> list[str]:
        return list({name: None for _, name in self._pieces() if name})
