"""The methods of `Store` that compare captures and look after cleaning rules."""

from typing import Any

from webarc import _encode, _settings
from webarc._calls import Function, borrow
from webarc._long_call import LongCall, OnProgress
from webarc._native import lib
from webarc._store.mixin import Mixin, id_of
from webarc._types.cleaning import Diff, RuleProposal, RuleSet
from webarc._types.cursor import Cursor
from webarc._types.rows import Capture, Site
from webarc._types.task import Task


class Cleaning(Mixin):
    """`rules` are the settings `cut`, `replace`, `cut_element`, `keep_element` and `rules`."""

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
        ids = id_of(old, "old"), id_of(new, "new")
        return self._diff_by(lib.webarc_diff_captures, task, *ids, _settings.to_c(rules))

    def preview_rules(
        self, capture: str | Capture, /, *, task: Task | None = None, **rules: object
    ) -> Diff:
        """What the site's rules and `rules` remove from a capture. Each hunk names its rule."""
        what = id_of(capture), _settings.to_c(rules)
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
        call = LongCall(self._whole._handle, task, on_progress)
        given = _settings.to_c(settings)
        with self._whole._trial(call, target, given) as trial:
            cursor = call.own(lib.webarc_cursor_free, lib.webarc_rules_propose, trial, given)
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
        self._whole._do(lib.webarc_rule_set_remove, _encode.text(name, "name"))

    def _diff_by(self, function: Function, task: Task | None, *arguments: object) -> Diff:
        call = LongCall(self._whole._handle, task, None)
        with self._whole._connect() as store:
            return Diff._make(call, function, store, *arguments)
