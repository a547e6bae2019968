"""Writes dealer_ui/api.d.ts: what each route answers, and every command, as TypeScript types.

`make lint` runs it, and then `tsc` on each module that starts with `// @ts-check`.
"""

import ast
import importlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec import Struct, inspect

from controller.table.messages import Event, StaffCommand

ROOT = Path(__file__).resolve().parent.parent
SERVERS = "dealer_ui", "simulators", "jumpbar"

_SCALARS: dict[type[inspect.Type], str] = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.DecimalType: "string",
    inspect.DateTimeType: "string",
    inspect.DateType: "string",
    inspect.TimeType: "string",
}
Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType


class JsonRoute(NamedTuple):
    method: str
    url: str
    answer: object


def routes_in(path: Path) -> Iterator[JsonRoute]:
    """Read from the source, because a blueprint can be built only around a running table."""
    source = path.read_text(encoding="utf-8")
    if "Routes(" not in source:
        return
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))

    def value_of(node: ast.expr) -> Any:
        return eval(ast.unparse(node), vars(module))

    prefix = ""
    for node in sorted(ast.walk(ast.parse(source)), key=lambda it: getattr(it, "lineno", 0)):
        match node:
            case ast.Call(ast.Name("Routes"), keywords=keywords):
                prefix = "".join(value_of(it.value) for it in keywords if it.arg == "url_prefix")
            case ast.FunctionDef(
                decorator_list=[*_, ast.Call(ast.Attribute(attr="get" | "post" as method), [url])],
                returns=ast.expr() as answer,
            ) if _is_json(value_of(answer)):
                yield JsonRoute(method, prefix + value_of(url), value_of(answer))


def _is_json(answer: Any) -> bool:
    return any(isinstance(it, type(Struct)) for it in (answer, *get_args(answer)))


class Declarations:
    """Spells msgspec's types in TypeScript, and declares each record that it meets once."""

    def __init__(self) -> None:
        self._records: dict[Any, tuple[int, Record]] = {}

    def spell(self, kind: inspect.Type, *, sent: bool = False) -> str:
        """What a screen has `sent` may leave out keys with defaults; what it receives has all."""
        match kind:
            case inspect.Metadata(inner):
                return self.spell(inner, sent=sent)
            case inspect.UnionType(members):
                return " | ".join(self.spell(it, sent=sent) for it in members)
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.EnumType(enum):
                return " | ".join(json.dumps(it.value) for it in enum)
            case inspect.CollectionType(item):
                return f"Array<{self.spell(item, sent=sent)}>"
            case inspect.TupleType(items):
                return f"[{', '.join(self.spell(it, sent=sent) for it in items)}]"
            case inspect.NamedTupleType(_, fields) | inspect.StructType(_, fields, array_like=True):
                return f"[{', '.join(self.spell(it.type, sent=sent) for it in fields)}]"
            case inspect.DictType(_, value):
                return f"Record<string, {self.spell(value, sent=sent)}>"
        if isinstance(kind, Record):
            return self._members(kind, sent=True) if sent else self._name(kind)
        return _SCALARS.get(type(kind), "unknown")

    def _name(self, record: Record) -> str:
        """A placeholder, since a name is chosen only when all the records are known."""
        number, _ = self._records.setdefault(record.cls, (len(self._records), record))
        return f"@{number}@"

    def _members(self, record: Record, *, sent: bool) -> str:
        members = []
        if isinstance(record, inspect.StructType):
            sent = sent or record.cls.__struct_config__.omit_defaults
            if record.tag is not None:
                members.append(f"{record.tag_field}: {json.dumps(record.tag)}")
        for field in record.fields:
            optional = "?" if sent and not field.required else ""
            members.append(f"{field.encode_name}{optional}: {self.spell(field.type, sent=sent)}")
        return f"{{ {'; '.join(members)} }}"

    def around(self, lines: list[str]) -> str:
        """The whole file: these lines, and the records that they use."""
        declared = 0
        while declared < len(self._records):  # declaring one may meet more
            number, record = list(self._records.values())[declared]
            lines.append(f"interface @{number}@ {self._members(record, sent=False)}")
            declared += 1
        names = _distinct_names(list(self._records))
        body = re.sub(r"@(\d+)@", lambda it: names[int(it[1])], "\n  ".join(lines))
        return f"// Made by tools/screen_types.py.\ndeclare namespace Api {{\n  {body}\n}}\n"


def _distinct_names(classes: list[Any]) -> list[str]:
    """A name that two classes share gains its package's, as in `ChouetteDoubled`."""
    names = [it.__name__.lstrip("_") for it in classes]
    for depth in -2, -1:
        uses = Counter([*names, "Array", "Command", "Event", "Get", "Post", "Record"])
        names = [
            it.__module__.split(".")[depth].title().replace("_", "") + name
            if uses[name] > 1
            else name
            for it, name in zip(classes, names, strict=True)
        ]
    return names


def _key(url: str) -> str:
    pattern = re.sub(r"<[^>]+>", "${string}", re.sub(r"<int:\w+>", "${number}", url))
    return json.dumps(url) if pattern == url else f"[url: `{pattern}`]"


def typescript() -> str:
    types = Declarations()
    paths = (path for server in SERVERS for path in sorted((ROOT / server).rglob("*.py")))
    routes = [route for path in paths for route in routes_in(path)]
    lines = [
        f"type Command = {types.spell(inspect.type_info(StaffCommand), sent=True)};",
        f"type Event = {types.spell(inspect.type_info(Event))};",
    ]
    for method in "get", "post":
        answers = {it.url: inspect.type_info(it.answer) for it in routes if it.method == method}
        lines.append(f"interface {method.title()} {{")
        lines += [f"  {_key(url)}: {types.spell(answer)};" for url, answer in answers.items()]
        lines.append("}")
    return types.around(lines)


if __name__ == "__main__":
    (ROOT / "dealer_ui/api.d.ts").write_text(typescript(), encoding="utf-8")
