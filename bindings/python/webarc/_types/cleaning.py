"""Comparing text word by word, and the cleaning rules that shape it."""

import dataclasses
import itertools
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from webarc import _decode, _encode, _settings
from webarc._calls import Function, borrow
from webarc._long_call import LongCall
from webarc._native import ffi, lib
from webarc._row import Row
from webarc._types.named import Named
from webarc._types.task import Task

Content = bytes | bytearray | memoryview | str


@dataclass(frozen=True)
class RuleSet(Row, step=lib.webarc_rule_set_next):
    """Rules under a name. They hold for each site whose setting `rules` has that name."""

    name: str
    rules: Named[str]  #: "cut", "replace", "cut-element", "keep-element" and "exclude".
    changed: datetime


@dataclass(frozen=True)
class RuleProposal(Row, step=lib.webarc_rule_proposal_next):
    """A rule that removes something which differed between two fetches of a site."""

    setting: str  #: "cut-element", "cut" or "exclude".
    value: str
    pages: int  #: On how many of the pages that were fetched twice it helps.
    url: str  #: One of them.
    old_text: str | None  #: The start of what it removes there from the first fetch.
    new_text: str | None


@dataclass(frozen=True)
class Hunk:
    """A place where words have gone, or come, or both."""

    position: int  #: How many words of the old text come before it.
    gone_words: int
    added_words: int
    before: str  #: A few of the kept words that lead up to it.
    gone: str
    added: str
    after: str
    setting: str | None  #: In a preview, the setting whose rule did this.
    rule: str | None


@dataclass(frozen=True)
class DiffSummary:
    """What a comparison comes to. The numbers are 0 unless it went by words."""

    differs: bool
    by_words: bool  #: Whether both sides have text. If not, their bytes were compared.
    kept_words: int
    gone_words: int
    added_words: int


@dataclass(frozen=True)
class Diff(DiffSummary):
    """The outcome of a comparison."""

    hunks: tuple[Hunk, ...]

    @classmethod
    def _make(cls, call: LongCall, function: Function, *arguments: object) -> "Diff":
        with call.own(lib.webarc_diff_free, function, *arguments) as handle:
            summary = _decode.struct(DiffSummary, borrow(lib.webarc_diff_summarize, handle))
            pointers = (borrow(lib.webarc_diff_hunk_at, handle, i) for i in itertools.count())
            hunks = tuple(_decode.struct(Hunk, p) for p in itertools.takewhile(bool, pointers))
        return cls(**dataclasses.asdict(summary), hunks=hunks)


def diff(
    old: Content,
    new: Content,
    /,
    *,
    content_type: str | None = None,
    task: Task | None = None,
    **rules: object,
) -> Diff:
    """Compares two pages, texts or other files, with no store. `rules` are cleaning settings.

    Formats are found from the content. `content_type` is as in HTTP, for a page that is not known
    by its start or does not name its charset.
    """
    call, label = LongCall(None, task, None), _encode.text_or_null(content_type, "content_type")
    with _memory(old, "old") as first, _memory(new, "new") as second:
        sides = first, len(first), second, len(second)
        return Diff._make(call, lib.webarc_diff_buffers, *sides, label, _settings.to_c(rules))


def _memory(content: Content, name: str) -> Any:
    if isinstance(content, str):
        # The byte order mark overrules any charset that a page names.
        content = content.encode("utf-8-sig", "replace") if content else b""
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError(f"`{name}` must be bytes or str, not {type(content).__name__}")
    return ffi.from_buffer(content or b"")
