"""Wraps and indents text."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "textwrap"

SPACES = "\t\n\v\f\r "


def is_letter(c: str) -> bool:
    return c.isalpha() or c == "_"


def dash_at(word: str, i: int) -> int:
    """Returns the length of a dash of two or more hyphens that starts at i, between words, or else 0."""
    rest = word[i:].lstrip("-")
    length = len(word) - i - len(rest)
    follows_word = i > 0 and (word[i - 1].isalnum() or word[i - 1] in "_!\"'&.,?")
    return length if length > 1 and follows_word and (rest[:1].isalnum() or rest[:1] == "_") else 0


def hyphen_before(word: str, i: int) -> bool:
    """Reports whether a line may end at i, after a hyphen that has two letters on each side."""

    def two_letters(text: str) -> bool:
        return is_letter(text[:1]) and is_letter(text[1:].removeprefix("-")[:1])

    return word[i - 1] == "-" and two_letters(word[: i - 1][::-1]) and two_letters(word[i:])


def split_at_hyphens(word: str) -> list[str]:
    cuts = {0, len(word)}
    for i in range(1, len(word) if "-" in word else 0):
        if dash_at(word, i) or hyphen_before(word, i):
            cuts.update((i, i + dash_at(word, i)))
    ordered = sorted(cuts)
    return [word[start:end] for start, end in zip(ordered, ordered[1:], strict=False)]


def split_chunks(text: str, at_hyphens: bool) -> list[str]:
    runs: list[str] = []
    for c in text:
        if runs and (runs[-1][0] in SPACES) == (c in SPACES):
            runs[-1] += c
        else:
            runs.append(c)
    return [chunk for run in runs for chunk in split_at_hyphens(run)] if at_hyphens else runs


def wrap(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    expand_tabs: bool = True,
    tabsize: int = 8,
    replace_whitespace: bool = True,
    break_long_words: bool = True,
    break_on_hyphens: bool = True,
    drop_whitespace: bool = True,
    max_lines: int | None = None,
    placeholder: str = " [...]",
    fix_sentence_endings: bool = False,
) -> list[str]:
    if fix_sentence_endings:
        _native.refuse("textwrap's fix_sentence_endings", "Leave it out.")
    if width <= 0:
        raise ValueError(f"invalid width {width!r} (must be > 0)")
    if max_lines is not None and len((subsequent_indent if max_lines > 1 else initial_indent) + placeholder.lstrip()) > width:
        raise ValueError("placeholder too large for max width")
    if expand_tabs:
        text = text.expandtabs(tabsize)
    for space in SPACES if replace_whitespace else "":
        text = text.replace(space, " ")
    waiting = split_chunks(text, break_on_hyphens)[::-1]
    lines: list[str] = []
    while waiting:
        margin = subsequent_indent if lines else initial_indent
        room = width - len(margin)
        if drop_whitespace and lines and not waiting[-1].strip():
            waiting.pop()
        line = take_line(waiting, room, break_long_words, break_on_hyphens)
        if drop_whitespace and line and not line[-1].strip():
            line.pop()
        finished = not waiting or drop_whitespace and len(waiting) == 1 and not waiting[0].strip()
        if line and max_lines is not None and len(lines) + 1 >= max_lines and not (finished and len("".join(line)) <= room):
            return cut_short(lines, margin, line, width, placeholder)
        if line:
            lines.append(margin + "".join(line))
    return lines


def take_line(waiting: list[str], room: int, break_long_words: bool, break_on_hyphens: bool) -> list[str]:
    """Takes the chunks that fit from the end of waiting."""
    line, left = [], room
    while waiting and len(waiting[-1]) <= left:
        left -= len(waiting[-1])
        line.append(waiting.pop())
    if waiting and len(waiting[-1]) > room and (break_long_words or not line):
        word = waiting.pop()
        cut = len(word) if not break_long_words else left if room > 0 else 1
        hyphen = word.rfind("-", 0, cut)
        if break_on_hyphens and cut < len(word) and word[: max(hyphen, 0)].strip("-"):
            cut = hyphen + 1
        line.append(word[:cut])
        if cut < len(word):
            waiting.append(word[cut:])
    return line


def cut_short(lines: list[str], margin: str, line: list[str], width: int, placeholder: str) -> list[str]:
    while line and (not line[-1].strip() or len(margin + "".join(line) + placeholder) > width):
        line.pop()
    if line:
        return [*lines, margin + "".join(line) + placeholder]
    if lines and len(lines[-1].rstrip() + placeholder) <= width:
        return [*lines[:-1], lines[-1].rstrip() + placeholder]
    return [*lines, margin + placeholder.lstrip()]


def fill(text: str, width: int = 70, **options: Any) -> str:
    return "\n".join(wrap(text, width, **options))


def shorten(text: str, width: int, **options: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **options)


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    common = min(margins, default="")
    while not all(margin.startswith(common) for margin in margins):
        common = common[:-1]
    return "\n".join([line[len(common) :] for line in lines])


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    return "".join([prefix + line if (predicate or str.strip)(line) else line for line in text.splitlines(keepends=True)])
