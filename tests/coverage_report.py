#!/usr/bin/python3
"""Reports the counts that tests have left in a build folder of `tests/run --coverage`.

It prints the share of lines and branches reached in each folder, and writes each line that was not
reached to uncovered.txt in the build folder.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
MEASURED = ("libwebarc", "frontends")
SUMS = {
    "recovery": "libwebarc/(archive/(backup|prune|reindex)/|store/(lease|recovery|renew|verify))",
    "library": "libwebarc/",
    "all": "",
}


@dataclass
class Line:
    file: Path
    number: int
    is_reached: bool
    branches: list[bool]


def counted_lines(build: Path) -> Iterator[Line]:
    """The programs of the tests link the same objects, so their counts are among these."""
    with tempfile.NamedTemporaryFile() as report:
        command = ["gcovr", f"--root={SOURCE}", f"--json={report.name}", f"-j{os.cpu_count()}"]
        command += [f"--filter={folder}/" for folder in MEASURED]
        subprocess.run([*command, *(build / name for name in MEASURED)], cwd=SOURCE, check=True)
        files = json.loads(Path(report.name).read_text())["files"]
    for file in sorted(files, key=lambda file: str(file["file"])):
        for line in file["lines"]:
            if not line["gcovr/noncode"]:
                branches = [branch["count"] > 0 for branch in line["branches"]]
                yield Line(Path(file["file"]), line["line_number"], line["count"] > 0, branches)


def share(reached: list[bool]) -> str:
    """Rounded down, so that only all of them make 100%."""
    if not reached:
        return f"{0:9} {'':8}"
    return f"{len(reached):9,} {1000 * sum(reached) // len(reached) / 10:7.1f}%"


def print_table(lines: list[Line]) -> None:
    folders = defaultdict(list)
    for line in lines:
        folders["/".join(line.file.parent.parts[:2])].append(line)
    for name, start in SUMS.items():
        folders[name] = [line for line in lines if re.match(start, str(line.file))]
    print(f"{'folder':20} {'lines':>9} {'reached':>8} {'branches':>9} {'taken':>8}")
    for name, own in folders.items():
        branches = [is_taken for line in own for is_taken in line.branches]
        print(f"{name:20}", share([line.is_reached for line in own]), share(branches))


def write_uncovered(lines: list[Line], report: Path) -> None:
    texts = {file: (SOURCE / file).read_text().split("\n") for file in {x.file for x in lines}}
    with report.open("w") as out:
        for line in lines:
            if not line.is_reached:
                print(f"{line.file}:{line.number}:", texts[line.file][line.number - 1], file=out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", nargs="?", type=Path, default=SOURCE / "build/coverage")
    build = parser.parse_args().build.resolve()
    if not any(build.rglob("*.gcda")):
        parser.exit(1, f"{build} holds no counts; run tests/run --coverage\n")
    lines = list(counted_lines(build))
    print_table(lines)
    write_uncovered(lines, build / "uncovered.txt")
    print(f"The lines that no test reached are in {build / 'uncovered.txt'}")


if __name__ == "__main__":
    main()
