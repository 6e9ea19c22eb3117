"""Builds the library's outline: its SONAME and versioned symbols, with the headers' types.

libabigail reads this in place of the library. There it would miss every enum and row that no
function names, such as the field constants, and would see inner types and the compiler's choices.
"""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from public_headers import Declaration, read_headers

PROBE = "abi_of_"
CHANGES_WITH_EACH_RELEASE = "WEBARC_VERSION_NUMBER"


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def soname(library: Path) -> str:
    return "".join(re.findall(r"SONAME\s+(\S+)", output_of("objdump", "-p", library)))


def version_script(library: Path) -> str:
    """Exports what `library` does, under the same versions, and the probes."""
    listing = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", library)
    versions = defaultdict(list, PROBES=[f"{PROBE}*;"])
    for name, version in re.findall(r"^(\w+)@@(\S+)$", listing, re.MULTILINE):
        versions[version].append(f"{name};")
    nodes = [f"{version} {{ global: {' '.join(names)} }};" for version, names in versions.items()]
    return "\n".join([*nodes, "REST { local: *; };\n"])


def definitions(declaration: Declaration) -> Iterator[str]:
    """A body for a function. For all else a probe: a function that has it as its parameter."""
    name = declaration.name
    if name == CHANGES_WITH_EACH_RELEASE:
        return
    if declaration.kind == "function":
        yield declaration.code.removesuffix(";") + " { __builtin_trap(); }"
    elif declaration.kind == "macro":
        yield f"enum value_of_{name} {{ VALUE_OF_{name} = {name} }};"
        yield f"void {PROBE}{name}(enum value_of_{name} probe) {{}}"
    else:
        yield f"void {PROBE}{name}({name} *probe) {{}}"


def source(include: Path) -> str:
    headers = read_headers(include)
    lines = [f"#include <webarc/{header.name}>" for header in headers]
    for header in headers:
        lines += [line for each in header.declarations for line in definitions(each)]
    return "\n".join(lines) + "\n"


def build_outline(library: Path, include: Path, folder: Path) -> Path:
    (folder / "outline.c").write_text(source(include), encoding="utf-8")
    (folder / "outline.map").write_text(version_script(library), encoding="utf-8")
    options = ["-g", "-shared", "-fPIC", "-nostdlib", "-I", str(include.resolve())]
    linking = f"-Wl,--version-script=outline.map,-soname={soname(library)}"
    output_of("cc", *options, linking, "outline.c", "-o", "outline.so", cwd=folder)
    return folder / "outline.so"
