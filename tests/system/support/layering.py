"""Finds the #include lines that go against the library's layers."""

import re
from pathlib import Path

# A folder of libwebarc/ may include itself, the rows above its own, and the public headers.
ROWS = [
    {"base"},
    {"format"},
    {"text", "net", "db"},
    {"access"},
    {"store"},
    {"dedup", "change"},
    {"crawl", "document", "catalog"},
    {"search"},
    {"publish"},
    {"archive"},
    {"schedule"},
]
LIBRARY = Path("libwebarc")
PUBLIC = Path("include")
FRONTENDS = Path("frontends")
# Every frontend sees this, which sees none of them.
COMMON = FRONTENDS / "common"
# All that one frontend sees of another.
BORROWED = {
    FRONTENDS / "cli": [FRONTENDS / "web/server.h"],
    FRONTENDS / "fcgi": [FRONTENDS / "web/exchange.h", FRONTENDS / "web/listener.h"],
}
CHECKED = [LIBRARY, PUBLIC, FRONTENDS, Path("bindings"), Path("examples")]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)


def visible_folders(file):
    """The folders that `file` may include from, or None if it lies in no layer."""
    if not file.is_relative_to(LIBRARY):
        own = Path(*file.parent.parts[:2])
        shared = [COMMON] if own.is_relative_to(FRONTENDS) else []
        return [PUBLIC, own, *shared, *BORROWED.get(own, [])]
    above = []
    for row in ROWS:
        if file.parts[1] in row:
            return [PUBLIC, *(LIBRARY / name for name in [file.parts[1], *above])]
        above += row
    return None


def included_files(root, file):
    """The project's own files that `file` includes, however their paths are spelt."""
    for name in INCLUDE.findall((root / file).read_text()):
        starts = (file.parent, LIBRARY, PUBLIC, FRONTENDS, "")
        candidates = [root / start / name for start in starts]
        found = next((path.resolve() for path in candidates if path.is_file()), None)
        if found and found.is_relative_to(root):
            yield found.relative_to(root)


def c_files(root):
    return sorted(
        path.relative_to(root) for top in CHECKED for path in root.glob(f"{top}/**/*.[ch]")
    )


def violations(root):
    for file in c_files(root):
        folders = visible_folders(file)
        if folders is None:
            yield f"{file} is in no layer"
            continue
        for included in included_files(root, file):
            if not any(included.is_relative_to(folder) for folder in folders):
                yield f"{file} includes {included}"
