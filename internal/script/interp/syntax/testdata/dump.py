"""Reads a JSON list of programs, and writes a JSON list of what CPython makes of each."""

from __future__ import annotations

import ast
import json
import struct
import sys
import warnings

SKIPPED_FIELDS = {"ctx", "type_comment", "type_params", "kind", "is_async"}
NAME_FIELDS = {"name", "asname", "arg", "module", "rest"}


def dump_value(value: object, lines: list[bytes] | None) -> str:
    if isinstance(value, ast.AST):
        return dump_node(value, lines)
    if isinstance(value, list):
        return "[" + "".join(dump_value(item, lines) + " " for item in value) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{value:x}"
    if isinstance(value, float):
        return "f" + struct.pack(">d", value).hex()
    if isinstance(value, str):
        return "s" + value.encode(errors="replace").hex()
    if isinstance(value, bytes):
        return "b" + value.hex()
    return "-" if value is None else "..."


def position(line: int, offset: int, lines: list[bytes]) -> str:
    return f"{line}:{len(lines[line - 1][:offset].decode(errors='replace')) + 1}"


def dump_node(node: ast.AST, lines: list[bytes] | None) -> str:
    name = type(node).__name__
    if isinstance(node, ast.operator | ast.unaryop | ast.boolop | ast.cmpop):
        return name
    text = "exprstmt" if name == "Expr" else name.lower().replace("_", "")
    fields = vars(node)
    if lines and "lineno" in fields:
        text += "@" + position(fields["lineno"], fields["col_offset"], lines)
        text += "-" + position(fields["end_lineno"], fields["end_col_offset"], lines)
    if isinstance(node, ast.JoinedStr):
        lines = None
        node.values = [v for v in node.values if not isinstance(v, ast.Constant) or v.value]
    text += "("
    for field, value in ast.iter_fields(node):
        if field in NAME_FIELDS and value is None:
            text += "s "
        elif field not in SKIPPED_FIELDS:
            text += dump_value(bool(value) if field == "simple" else value, lines) + " "
    return text + ")"


def parse(program: str) -> dict[str, object]:
    try:
        compile(program, "test.py", "exec", dont_inherit=True)
        return {"tree": dump_value(ast.parse(program).body, program.encode().splitlines())}
    except SyntaxError as error:
        return {"error": error.msg, "line": error.lineno}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"error": str(error)}


warnings.simplefilter("ignore")
json.dump([parse(program) for program in json.load(sys.stdin.buffer)], sys.stdout)
