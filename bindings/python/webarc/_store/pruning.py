"""The methods of `Store` that remove old copies, and erase what is blocked."""

from collections.abc import Callable
from typing import Any

from webarc import _callbacks, _decode, _encode
from webarc._long_call import LongCall, OnProgress
from webarc._native import lib
from webarc._store.mixin import Mixin
from webarc._types.prune import Removal
from webarc._types.task import Task


def _mode(confirm: object, force: object) -> int:
    for name, value in [("confirm", confirm), ("force", force)]:
        if not isinstance(value, bool):
            raise TypeError(f"`{name}` must be a bool, not {type(value).__name__}")
    removal = lib.WEBARC_PRUNE_MODE_FORCE if force else lib.WEBARC_PRUNE_MODE_REMOVE
    return int(removal if confirm else lib.WEBARC_PRUNE_MODE_PREVIEW)


class Pruning(Mixin):
    """The only methods that remove anything. Without `confirm=True` they tell what would go.

    With `force=True` they rewrite damaged files too, which no backup can then repair.
    """

    def prune(
        self,
        site: str | None = None,
        /,
        *,
        confirm: bool = False,
        force: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Removal]:
        """Removes the snapshots that the setting `copies` does not keep, of a site or of all.

        What a kept copy, an accepted document or a record needs stays.
        """
        call = LongCall(self._whole._handle, task, on_progress)
        subject = _encode.text_or_null(site, "site")
        return self._remove(call, lib.webarc_store_prune, subject, _mode(confirm, force))

    def erase(
        self,
        target: str | None = None,
        /,
        *,
        confirm: bool = False,
        force: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Removal]:
        """Erases the blocked bytes of a digest, a URL or a prefix, with their text, in every site.

        Bytes that are also at an address which is not blocked stay. That is logged as a warning,
        and the task's `progress.failed` counts their captures.

        Without a `target` it erases what the store's notes name, which finishes a stopped call.
        """
        call = LongCall(self._whole._handle, task, on_progress)
        subject = _encode.text_or_null(target, "target")
        return self._remove(call, lib.webarc_store_erase, subject, _mode(confirm, force))

    def _remove(
        self, call: LongCall, function: Callable[..., int], subject: Any, mode: int
    ) -> list[Removal]:
        removals: list[Removal] = []
        context = _callbacks.context(lambda row: removals.append(_decode.struct(Removal, row)))
        with self._whole._connect() as store:
            call.run(function, store, subject, mode, lib.on_removal, context)
        return removals
