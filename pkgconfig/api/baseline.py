"""What the tools that hold the interface to a baseline share: `check`, and a `renew` that takes
only additions."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from public_headers import SOURCE

BUILD = Path(os.environ.get("WEBARC_BUILD") or SOURCE / "build")


@dataclass(frozen=True)
class Comparison:
    breaks: list[str]
    additions: list[str]


def built(path: Path) -> Path:
    if not path.exists():
        sys.exit(f"there is no {path}; build it first")
    return path


def new_parser(description: str | None, baseline: Path) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "action", choices=["check", "renew"], help="renew checks, and then records the additions"
    )
    parser.add_argument("--complete", action="store_true", help="check fails on additions too")
    parser.add_argument("--baseline", type=Path, default=baseline)
    return parser


def refuse(findings: list[str], advice: str) -> None:
    if findings:
        print("\n".join(findings))
        sys.exit(advice)


def act(arguments: argparse.Namespace, current: str, compare: Callable[[], Comparison]) -> None:
    """`current` is the text that the baseline would get."""
    renews = arguments.action == "renew"
    if arguments.baseline.exists():
        comparison = compare()
        refuse(comparison.breaks, "The interface is broken: see docs/compatibility.md.")
        if arguments.complete and not renews:
            refuse(comparison.additions, f"The baseline lacks these. Run: {sys.argv[0]} renew")
    elif not renews:
        sys.exit(f"there is no baseline {arguments.baseline}")
    if renews:
        arguments.baseline.write_text(current, encoding="utf-8")
