"""Python has all that the public headers have. A failure here says what to add."""

import ast
import dataclasses
import enum
import inspect
import re
import types
from datetime import datetime
from pathlib import Path

import pytest

import webarc
from support.paths import SOURCE
from webarc import FieldType, Named, _decode
from webarc._names import c_name, constants
from webarc._native import ffi, lib

HEADERS = "".join(path.read_text() for path in sorted(SOURCE.glob("include/webarc/*.h")))
MODULES = sorted(SOURCE.glob("bindings/python/webarc/**/*.py"))
EXPORTS = {name: getattr(webarc, name) for name in webarc.__all__}
CLASSES = {c_name(cls): cls for cls in EXPORTS.values() if isinstance(cls, type)}
C_STRUCTS = re.findall(r"^typedef struct (webarc_\w+) \{", HEADERS, re.MULTILINE)
C_ENUMS = re.findall(r"^typedef enum (webarc_\w+) \{", HEADERS, re.MULTILINE)
ROWS = webarc.Row.__subclasses__()

SHORTHANDS = {"webarc_store_open"}  # For webarc_store_connect.
ITEMS_OF_NAMED = {"webarc_pair", "webarc_count"}
ENUMS_AS_ARGUMENTS = {
    "webarc_export_flag",
    "webarc_backup_flag",
    "webarc_index_mode",
    "webarc_verify_flag",
    "webarc_import_flag",
    "webarc_open_flag",
    "webarc_prune_mode",
    "webarc_run_flag",
    "webarc_order",
}
ENUMS_WITH_OWN_TESTS = {"webarc_status", "webarc_kind", "webarc_figure"}
ANNOTATIONS = {
    FieldType.TEXT: [str, Path],
    FieldType.INTEGER: [int],
    FieldType.REAL: [float],
    FieldType.BOOLEAN: [bool],
    FieldType.TIME: [datetime],
    FieldType.LIST: [tuple[str, ...]],
    FieldType.PAIRS: [Named[str]],
    FieldType.COUNTS: [Named[int]],
}


def used_of_lib():
    nodes = [node for module in MODULES for node in ast.walk(ast.parse(module.read_text()))]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    return {node.attr for node in attributes if ast.unparse(node.value) == "lib"}


def annotations(cls):
    """By C member, and without `| None`."""
    given = {_decode.member_name(field): field.type for field in dataclasses.fields(cls)}
    return {n: t.__args__[0] if isinstance(t, types.UnionType) else t for n, t in given.items()}


def test_every_function_is_declared_and_used():
    functions = set(re.findall(r"^WEBARC_API [^(]*?(\w+)\(", HEADERS, re.MULTILINE))
    assert "webarc_crawl_run" in functions
    assert functions == {name for name in dir(lib) if name.startswith("webarc_")}
    assert functions - used_of_lib() == SHORTHANDS


def test_every_callback_is_used():
    entries = {f"on_{name}" for name in re.findall(r"\(\*webarc_(\w+)_fn\)", HEADERS)}
    assert "on_log" in entries
    assert entries - used_of_lib() == set()


@pytest.mark.parametrize("struct", sorted(set(C_STRUCTS) - ITEMS_OF_NAMED))
def test_a_struct_has_a_frozen_class_with_all_its_members(struct):
    assert list(annotations(CLASSES[struct])) == [name for name, _ in ffi.typeof(struct).fields]
    assert CLASSES[struct].__dataclass_params__.frozen


@pytest.mark.parametrize("c_enum", sorted(set(C_ENUMS) - ENUMS_WITH_OWN_TESTS))
def test_an_enum_has_all_its_values(c_enum):
    if c_enum.removesuffix("_field") in CLASSES and c_enum.endswith("_field"):
        fields = CLASSES[c_enum.removesuffix("_field")].fields()
        assert {field.name.upper(): field.field for field in fields} == constants(c_enum)
    elif c_enum in ENUMS_AS_ARGUMENTS:
        assert set(ffi.typeof(c_enum).relements) - used_of_lib() == set()
    elif issubclass(CLASSES[c_enum], enum.Flag):
        assert {flag.name: flag.value for flag in CLASSES[c_enum]} == constants(c_enum)
    else:
        values = {name for name, value in constants(c_enum).items() if value != lib.WEBARC_NONE}
        assert set(CLASSES[c_enum].__members__) == values


def test_every_failure_has_its_own_exception():
    failures = [status for status in constants("webarc_status").values() if status < 0]
    statuses = [cls.status for cls in webarc.Error.__subclasses__() if cls.status]
    assert sorted(statuses) == sorted(failures)


def test_every_kind_has_a_row_class():
    assert sorted(row._kind for row in ROWS) == sorted(constants("webarc_kind").values())


def test_progress_has_every_figure():
    figures = [name.lower() for name in constants("webarc_figure")]
    assert sorted(annotations(webarc.Progress)) == sorted(figures)


@pytest.mark.parametrize("row", ROWS)
def test_annotations_and_words_agree_with_the_field_table(row):
    for field in row.fields():
        annotation = annotations(row)[field.name]
        if field.type == FieldType.ENUM:
            members = map(_decode.reader(annotation), range(len(field.words)))
            assert tuple(members) == field.words
        else:
            assert annotation in ANNOTATIONS[field.type], field


@pytest.mark.parametrize("row", ROWS)
def test_no_field_is_hidden_by_a_method_or_a_keyword(row):
    keywords = inspect.getfullargspec(webarc.Store.query).kwonlyargs
    for field in dataclasses.fields(row):
        assert not hasattr(row, field.name)
        assert field.name not in keywords


def test_no_setting_is_hidden_by_a_keyword():
    settings = {setting.name.replace("-", "_") for setting in webarc.settings()}
    assert settings & set(inspect.getfullargspec(webarc.Store.harvest).kwonlyargs) == set()


@pytest.mark.parametrize("path", [path for path in MODULES if path.parent.name == "_types"])
def test_every_public_class_is_exported(path):
    nodes = ast.parse(path.read_text()).body
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    assert {name for name in classes if name[0] != "_"} <= set(EXPORTS)


def test_the_package_shows_only_its_exports():
    assert {name for name in dir(webarc) if name[0] != "_"} == set(EXPORTS)
    assert {export.__module__ for export in EXPORTS.values()} == {"webarc"}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_and_its_methods_have_docstrings(name):
    export = EXPORTS[name]
    assert export.__doc__
    assert not export.__doc__.startswith(f"{name}("), "that is only the dataclass's signature"
    for key, member in vars(export).items():
        if isinstance(member, types.FunctionType | property | classmethod) and key[0] != "_":
            assert member.__doc__, key
