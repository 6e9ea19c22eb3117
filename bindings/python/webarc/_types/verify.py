"""What checking a store can find."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webarc import _callbacks, _decode
from webarc._long_call import LongCall
from webarc._native import lib
from webarc._types.errors import DamagedError


@dataclass(frozen=True)
class Problem:
    """Something wrong in a store."""

    file: Path  #: Within `Store.path`.
    offset: int | None  #: Of the record, or None for the whole file.
    url: str | None  #: Of the capture that it affects.
    message: str
    capture: str | None  #: The id of the capture that it affects.
    repaired: bool  #: This one says that the file's problems have been put right.


OnProblem = Callable[[Problem], object]


def find_problems(
    call: LongCall, on_problem: OnProblem | None, function: Callable[..., int], *arguments: object
) -> list[Problem]:
    """Runs a function that takes a problem callback and a task after `arguments`."""
    _callbacks.need_callable(on_problem=on_problem)
    problems: list[Problem] = []

    def hear(problem: Any) -> None:
        problems.append(_decode.struct(Problem, problem))
        if on_problem is not None:
            on_problem(problems[-1])

    def run(task: Any) -> int:
        status = function(*arguments, lib.on_problem, context, task)
        is_told = status == DamagedError.status and problems and function == lib.webarc_store_verify
        return int(lib.WEBARC_OK) if is_told else status

    context = _callbacks.context(hear)
    call.run(run)
    return problems
