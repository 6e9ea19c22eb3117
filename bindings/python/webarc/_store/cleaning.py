"""The methods of `Store` that compare captures and look after cleaning rules."""

from typing import TYPE_CHECKING, Any, cast

from webarc import _encode, _settings
from webarc._calls import Function, borrow, check
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._ownership import adopt
from webarc._types.cleaning import Diff, RuleProposal, RuleSet
from webarc._types.cursor import Cursor
from webarc._types.rows import Capture, Site
from webarc._types.task import Task

if TYPE_CHECKING:
    from webarc._store.store import Store


class Cleaning:
    """`rules` are the settings `cut`, `replace`, `cut_element`, `keep_element` and `rules`."""

    @property
    def _whole(self) -> "Store":
        return cast("Store", self)

    def diff_captures(
        self,
        old: str | Capture,
        new: str | Capture,
        /,
        *,
        task: Task | None = None,
        **rules: object,
    ) -> Diff:
        """Compares two captures, under the rules of the new one's site and then `rules`."""
        ids = _id(old, "old"), _id(new, "new")
        return self._diff_by(lib.webarc_diff_captures, task, *ids, _settings.to_c(rules))

    def preview_rules(
        self, capture: str | Capture, /, *, task: Task | None = None, **rules: object
    ) -> Diff:
        """What the site's rules and `rules` remove from a capture. Each hunk names its rule."""
        what = _id(capture, "capture"), _settings.to_c(rules)
        return self._diff_by(lib.webarc_diff_preview, task, *what)

    def propose_rules(
        self,
        target: str | Site,
        /,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **settings: object,
    ) -> list[RuleProposal]:
        """Rules for what differs by itself, found by `try_site` and a second fetch of few pages."""
        call, out = LongCall(self._whole._handle, task, on_progress), ffi.new("webarc_cursor **")
        given = _settings.to_c(settings)
        try:
            with self._whole._trial(call, target, given) as trial:
                call.run(lib.webarc_rules_propose, out, trial, given)
        finally:
            cursor = adopt(out[0], lib.webarc_cursor_free)
        proposals = []
        with cursor:
            while (pointer := borrow(lib.webarc_rule_proposal_next, cursor)) is not None:
                proposals.append(RuleProposal._copy(self._whole, pointer))
        return proposals

    def rule_set(self, name: str) -> RuleSet:
        """The rule set of this name. Raises NotFoundError."""
        return self._whole._row(RuleSet, lib.webarc_rule_set_find, _encode.text(name, "name"))

    def rule_sets(self, **query: Any) -> Cursor[RuleSet]:
        """`query` for rule sets."""
        return self._whole.query(RuleSet, **query)

    def update_rule_set(self, name: str, /, **rules: object) -> RuleSet:
        """Changes a rule set, or adds it. It may have `exclude` patterns, but no `rules`."""
        what = _encode.text(name, "name"), _settings.to_c(rules)
        return self._whole._row(RuleSet, lib.webarc_rule_set_update, *what)

    def remove_rule_set(self, name: str) -> None:
        """Raises BusyError while a site or the store's settings name it."""
        encoded = _encode.text(name, "name")
        self._whole._handle.use(lambda store: check(lib.webarc_rule_set_remove(store, encoded)))

    def _diff_by(self, function: Function, task: Task | None, *arguments: object) -> Diff:
        call = LongCall(self._whole._handle, task, None)
        with self._whole._connect() as store:
            return Diff._make(call, function, store, *arguments)


def _id(capture: str | Capture, name: str) -> bytes:
    return _encode.text(capture.id if isinstance(capture, Capture) else capture, name)
