#!/usr/bin/python3
"""Makes the fixture of the built library's store format, from servers on loopback.

That of a released format is never made again: it stands for what users have on their disks.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "system"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only if no release has the format")
    arguments = parser.parse_args()
    from support.paths import BUILD

    sys.path.insert(0, str(BUILD / "python"))
    import webarc
    from generator import packing

    with tempfile.TemporaryDirectory(prefix="webarc-fixture-") as name:
        work = Path(name).resolve()
        webarc.Store(work / "empty", create=True, database="").close()
        target = HERE / f"format-{json.loads((work / 'empty/webarc.json').read_text())['format']}"
        if target.exists() and not arguments.replace:
            sys.exit(f"{target} exists. Only if its format was never released, give --replace.")
        made = packing.make(work)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(made, target)
    print(f"made {target}")


if __name__ == "__main__":
    main()
