"""Reads and writes comma-separated values."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "csv"

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)
FIELD_LIMIT = 131072
SETTINGS = ("delimiter", "quotechar", "escapechar", "doublequote", "skipinitialspace", "lineterminator", "quoting", "strict")

# Where the reader is in a record.
RECORD_START, FIELD_START, PLAIN, QUOTED, AFTER_QUOTE, ESCAPED, ESCAPED_IN_QUOTES, AFTER_ESCAPED_END, RECORD_END = range(9)
END_OF_LINE = ""


class Error(Exception):
    __module__ = "_csv"


class Dialect:
    delimiter = ","
    quotechar: str | None = '"'
    escapechar: str | None = None
    doublequote = True
    skipinitialspace = False
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL
    strict = False


class excel(Dialect):
    pass


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(Dialect):
    lineterminator = "\n"
    quoting = QUOTE_ALL


def settle_dialect(base: Any, changes: dict[str, Any]) -> Dialect:
    if isinstance(base, str):
        base = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}.get(base)
        if base is None:
            raise Error("unknown dialect")
    dialect = Dialect()
    if changes.get("quotechar", "") is None:
        changes.setdefault("quoting", QUOTE_NONE)
    for name in SETTINGS:
        setattr(dialect, name, changes.pop(name, getattr(base, name, getattr(Dialect, name))))
    for name in changes:
        raise TypeError(f"{name!r} is an invalid keyword argument for this function")
    for name in SETTINGS[:3]:
        value, alternative = getattr(dialect, name), "" if name == "delimiter" else " or None"
        if not isinstance(value, str) and (value is not None or not alternative):
            raise TypeError(f'"{name}" must be string{alternative}, not {type(value).__name__}')
        if value is not None and len(value) != 1:
            raise TypeError(f'"{name}" must be a 1-character string')
    if dialect.quoting in (4, 5):
        _native.refuse("csv.QUOTE_STRINGS and csv.QUOTE_NOTNULL", "Use csv.QUOTE_NONNUMERIC or csv.QUOTE_ALL.")
    if dialect.quoting not in range(4):
        raise TypeError('bad "quoting" value')
    if dialect.quotechar is None and dialect.quoting != QUOTE_NONE:
        raise TypeError("quotechar must be set if quoting enabled")
    return dialect


class reader:
    __module__ = "_csv"

    def __init__(self, iterable: Iterable[Any], dialect: Any = "excel", /, **changes: Any) -> None:
        self._lines = iter(iterable)
        self.dialect = settle_dialect(changes.pop("dialect", dialect), changes)
        self.line_num = 0

    def __iter__(self) -> reader:
        return self

    def __next__(self) -> list[Any]:
        record = Record(self.dialect)
        for line in self._lines:
            if not isinstance(line, str):
                advice = "the file should be opened in text mode"
                raise Error(f"iterator should return strings, not {type(line).__name__} ({advice})")
            self.line_num += 1
            if record.take_line(line):
                return record.fields
        if not record.text and record.state != QUOTED:
            raise StopIteration
        if self.dialect.strict:
            raise Error("unexpected end of data")
        record.end_field(RECORD_START)
        return record.fields


class Record:
    """The state machine that reads one record, which may take several lines."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.quote = None if dialect.quoting == QUOTE_NONE else dialect.quotechar
        self.state = RECORD_START
        self.fields: list[Any] = []
        self.text: list[str] = []
        self.numeric = False

    def take_line(self, line: str) -> bool:
        """Reports whether the line completes the record."""
        dialect, bare = self.dialect, line.rstrip("\r\n")
        special = [c for c in (self.quote, dialect.escapechar, "\r", "\n") if c and c in bare]
        plain = self.state == RECORD_START and not special and 0 < len(bare) <= FIELD_LIMIT
        if plain and not dialect.skipinitialspace and dialect.quoting != QUOTE_NONNUMERIC:
            self.fields = bare.split(dialect.delimiter)
            return True
        for c in line:
            self.take(c)
        self.take(END_OF_LINE)
        return self.state == RECORD_START

    def add(self, c: str, state: int) -> None:
        if len(self.text) >= FIELD_LIMIT:
            raise Error(f"field larger than field limit ({FIELD_LIMIT})")
        self.text.append(c)
        self.state = state

    def end_field(self, state: int) -> None:
        text = "".join(self.text)
        self.fields.append(float(text) if self.numeric else text)
        self.text, self.numeric, self.state = [], False, state

    def take(self, c: str) -> None:
        dialect, state = self.dialect, self.state
        ends = c in "\r\n"  # true for END_OF_LINE too
        if state == QUOTED:
            if c == dialect.escapechar:
                self.state = ESCAPED_IN_QUOTES
            elif c == self.quote:
                self.state = AFTER_QUOTE if dialect.doublequote else PLAIN
            elif c:
                self.add(c, QUOTED)
        elif state == ESCAPED_IN_QUOTES:
            self.add(c or "\n", QUOTED)
        elif state == ESCAPED:
            self.add(c or "\n", AFTER_ESCAPED_END if c and ends else PLAIN)
        elif ends:
            following = RECORD_END if c else RECORD_START
            if state in (RECORD_START, RECORD_END):
                self.state = following
            elif c or state != AFTER_ESCAPED_END:
                self.end_field(following)
        elif state == RECORD_END:
            raise Error("new-line character seen in unquoted field - do you need to open the file with newline=''?")
        else:
            self.take_unquoted(c)

    def take_unquoted(self, c: str) -> None:
        dialect, state = self.dialect, self.state
        starting = state <= FIELD_START
        if starting:
            self.numeric = dialect.quoting == QUOTE_NONNUMERIC and c not in (self.quote, dialect.delimiter)
        if c == self.quote and starting:
            self.state = QUOTED
        elif c == self.quote and state == AFTER_QUOTE:
            self.add(c, QUOTED)
        elif c == dialect.escapechar and state != AFTER_QUOTE:
            self.state = ESCAPED
        elif c == " " and starting and dialect.skipinitialspace:
            self.state, self.numeric = FIELD_START, False
        elif c == dialect.delimiter:
            self.end_field(FIELD_START)
        elif state == AFTER_QUOTE and dialect.strict:
            raise Error(f"'{dialect.delimiter}' expected after '{self.quote}'")
        else:
            self.add(c, state if state == AFTER_ESCAPED_END else PLAIN)


class writer:
    __module__ = "_csv"

    def __init__(self, file: Any, dialect: Any = "excel", /, **changes: Any) -> None:
        if not hasattr(file, "write"):
            raise TypeError('argument 1 must have a "write" method')
        self._file = file
        self.dialect = settle_dialect(changes.pop("dialect", dialect), changes)

    def writerow(self, row: Any, /) -> Any:
        dialect = self.dialect
        if not hasattr(row, "__iter__") and not hasattr(row, "__getitem__"):
            raise Error(f"iterable expected, not {type(row).__name__}")
        fields = [write_field(dialect, value) for value in row]
        if fields == [""]:
            if dialect.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields = [str(dialect.quotechar) * 2]
        return self._file.write(dialect.delimiter.join(fields) + dialect.lineterminator)

    def writerows(self, rows: Iterable[Any], /) -> None:
        for row in rows:
            self.writerow(row)


def write_field(dialect: Dialect, value: Any) -> str:
    quote, escape = dialect.quotechar or "", dialect.escapechar or ""
    quoted = dialect.quoting == QUOTE_ALL or dialect.quoting == QUOTE_NONNUMERIC and not isinstance(value, (int, float))
    special = dialect.delimiter + quote + escape + dialect.lineterminator + "\r\n"
    pieces = []
    for c in "" if value is None else str(value):
        if c not in special:
            pieces.append(c)
        elif dialect.quoting == QUOTE_NONE or (not dialect.doublequote if c == quote else c == escape):
            if not escape:
                raise Error("need to escape, but no escapechar set")
            pieces.append(escape + c)
        else:
            quoted = True
            pieces.append(c + c if c == quote else c)
    text = "".join(pieces)
    return quote + text + quote if quoted else text


class DictReader:
    def __init__(
        self, f: Any, fieldnames: Any = None, restkey: Any = None, restval: Any = None, dialect: Any = "excel", **changes: Any
    ) -> None:
        self._fieldnames = list(fieldnames) if hasattr(fieldnames, "__next__") else fieldnames
        self.restkey, self.restval, self.dialect = restkey, restval, dialect
        self.reader = reader(f, dialect, **changes)

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> DictReader:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        row = next(filter(None, self.reader))
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row)), strict=False))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        return record


class DictWriter:
    def __init__(
        self, f: Any, fieldnames: Any, restval: Any = "", extrasaction: str = "raise", dialect: Any = "excel", **changes: Any
    ) -> None:
        self.fieldnames = list(fieldnames) if hasattr(fieldnames, "__next__") else fieldnames
        self.restval, self.extrasaction = restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, **changes)

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: dict[Any, Any]) -> Any:
        extra = [repr(key) for key in rowdict if key not in self.fieldnames]
        if extra and self.extrasaction == "raise":
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(extra)}")
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Iterable[dict[Any, Any]]) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
