"""Write protocol.d.ts from Python's types, so that the type checker holds js/ to what Python sends and takes."""

import json
import runpy
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

HERE = Path(__file__).parent
SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null", object: "unknown"}


def typescript(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is None:
        return SIMPLE.get(kind) or str(kind.__name__)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    written = [typescript(part) for part in parts]
    if origin in (Union, UnionType):
        return " | ".join(written)
    if origin in (dict, Mapping):
        return f"Record<{', '.join(written)}>"
    return f"[{', '.join(written)}]" if origin is tuple else f"({written[0]})[]"


def declaration(kind: Any) -> str:
    if not is_typeddict(kind):
        return typescript(kind)
    hints = get_type_hints(kind).items()
    return "{" + "; ".join(f"{key}{'?' * (key in kind.__optional_keys__)}: {typescript(of)}" for key, of in hints) + "}"


if __name__ == "__main__":
    names: dict[str, Any] = {}
    for file in ("drawing/protocol.py", "game/request_types.py"):
        names |= runpy.run_path(str(HERE.parent / "src/touche_widget" / file))
    types = {name: kind for name, kind in names.items() if is_typeddict(kind) or get_args(kind)}
    lines = [f"export type {name} = {declaration(kind)};\n" for name, kind in types.items()]
    (HERE / "protocol.d.ts").write_text("".join(lines), encoding="utf-8")
