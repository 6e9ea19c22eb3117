"""The surface of the Python package, and of the library's tables as that lists them."""

import dataclasses
import enum
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import webarc

# The methods through which a class takes part in the language.
PROTOCOLS = {"__bool__", "__contains__", "__enter__", "__exit__", "__iter__", "__len__", "__next__"}
PROTOCOLS |= {"__getitem__", "__setitem__", "__delitem__"}
KINDS = {
    inspect.Parameter.POSITIONAL_ONLY: "only at {}",
    inspect.Parameter.POSITIONAL_OR_KEYWORD: "at {} or by name",
    inspect.Parameter.KEYWORD_ONLY: "only by name",
    inspect.Parameter.VAR_POSITIONAL: "all from {}",
    inspect.Parameter.VAR_KEYWORD: "all other names",
}


def function_lines(name: str, function: Callable[..., object]) -> Iterator[str]:
    yield f"python {name}()"
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, each in enumerate(parameters, 1):
        opening = f"python {name}(): parameter {each.name}"
        has_default = each.default is not each.empty
        is_optional = has_default or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        need = "optional" if is_optional else "required"
        yield f"{opening}, {KINDS[each.kind].format(place)}, {need}"
        if has_default:
            yield f"{opening}, by default {each.default}"


def is_ours(cls: type) -> bool:
    return cls.__module__.partition(".")[0] == "webarc"


def is_made_by_programs(cls: type) -> bool:
    """Rows and the like gain fields, and only the package makes them."""
    return not dataclasses.is_dataclass(cls) and not issubclass(cls, webarc.Cursor)


def member_names(cls: type) -> set[str]:
    ours = [base for base in cls.__mro__ if is_ours(base)]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    special = PROTOCOLS | ({"__init__"} if is_made_by_programs(cls) else set())
    return {name for name in names if not name.startswith("_") or name in special}


def class_lines(name: str, cls: type) -> Iterator[str]:
    for base in cls.__mro__[1:-1]:
        if base.__name__ in webarc.__all__ or base.__module__ in ("builtins", "collections.abc"):
            yield f"python {name}: is {base.__name__}"
    if issubclass(cls, enum.Enum):
        for key, member in cls.__members__.items():
            yield f"python {name}: member {key} = {member.value}"
        return
    for key in member_names(cls):
        found: Any = getattr(cls, key, None)
        if key in PROTOCOLS or not (inspect.isfunction(found) or inspect.ismethod(found)):
            yield f"python {name}: attribute {key}"
        else:
            yield from function_lines(f"{name}.{key}", found)


def export_lines() -> Iterator[str]:
    for name in [*webarc.__all__, "__version__"]:
        export = getattr(webarc, name)
        yield f"python {name}"
        if isinstance(export, type):
            yield from class_lines(name, export)
        elif callable(export):
            yield from function_lines(name, export)


def setting_lines() -> Iterator[str]:
    for setting in webarc.settings():
        thing = f"setting {setting.name}"
        default = (setting.default_value or "(none)").replace(webarc.__version__, "VERSION")
        yield f"{thing}: a {setting.type}, by default {default}"
        yield from (f"{thing}: word {word}" for word in setting.words or ())
        for flag in setting.flags & (webarc.SettingFlag.REPEATS | webarc.SettingFlag.COMMAS):
            yield f"{thing}: {flag.name}"


def row_lines() -> Iterator[str]:
    for row in webarc.Row.__subclasses__():
        for place, field in enumerate(row.fields(), 1):
            opening = f"row {row.__name__}: key {field.name}"
            yield f"{opening}, {field.type}, column {place}"
            yield from (f"{opening}, word {word}" for word in field.words or ())


def vocabulary_lines() -> Iterator[str]:
    yield from (f"crawl rule {rule.name}" for rule in webarc.crawl_rules())
    for term in webarc.terms():
        yield f"term {term.name}"
        yield from (f"term {term.name}: word {word}" for word in term.words or ())


def lines() -> Iterator[str]:
    for part in (export_lines, setting_lines, row_lines, vocabulary_lines):
        yield from part()
