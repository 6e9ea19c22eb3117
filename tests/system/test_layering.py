"""The source keeps to its layers, and the check would notice if it did not."""

import pytest

from support.layering import c_files, violations
from support.paths import SOURCE

pytestmark = pytest.mark.tooling

HEADERS = [f"libwebarc/{folder}/a.h" for folder in ("base", "net", "db", "store")]
HEADERS += [
    "include/webarc/a.h",
    *(f"frontends/{folder}/a.h" for folder in ("cli", "web", "common")),
]


def violations_with(root, file, include):
    for path, text in [*((header, "") for header in HEADERS), (file, f"#include {include}\n")]:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return list(violations(root))


def test_the_source_keeps_to_its_layers():
    assert c_files(SOURCE)
    assert list(violations(SOURCE)) == []


@pytest.mark.parametrize(
    "include", ['"net/a.h"', '"a.h"', '"base/a.h"', "<webarc/a.h>", "<net/if.h>"]
)
def test_a_folder_sees_itself_the_rows_above_and_public_headers(tmp_path, include):
    assert violations_with(tmp_path, "libwebarc/net/b.c", include) == []


@pytest.mark.parametrize(
    ("file", "include", "target"),
    [
        ("libwebarc/net/b.c", '"store/a.h"', "libwebarc/store/a.h"),
        ("libwebarc/net/b.h", '"db/a.h"', "libwebarc/db/a.h"),
        ("libwebarc/base/b.c", '"../net/a.h"', "libwebarc/net/a.h"),
        ("libwebarc/base/b.c", "<net/a.h>", "libwebarc/net/a.h"),
        ("include/webarc/b.h", '"base/a.h"', "libwebarc/base/a.h"),
        ("frontends/cli/b.c", '"base/a.h"', "libwebarc/base/a.h"),
        ("frontends/cli/b.c", '"../web/a.h"', "frontends/web/a.h"),
        ("frontends/cli/b.c", '"web/a.h"', "frontends/web/a.h"),
        ("frontends/common/b.h", '"web/a.h"', "frontends/web/a.h"),
        ("libwebarc/base/b.c", '"common/a.h"', "frontends/common/a.h"),
        ("examples/b.c", '"common/a.h"', "frontends/common/a.h"),
        ("examples/b.c", '"../libwebarc/base/a.h"', "libwebarc/base/a.h"),
    ],
)
def test_an_include_against_the_layers_is_found(tmp_path, file, include, target):
    assert violations_with(tmp_path, file, include) == [f"{file} includes {target}"]


def test_a_folder_without_a_row_is_found(tmp_path):
    found = violations_with(tmp_path, "libwebarc/misc/b.c", "<stdio.h>")
    assert found == ["libwebarc/misc/b.c is in no layer"]
