"""The methods of `Store` that take captures out."""

from collections.abc import Mapping
from typing import Any

from webarc import _encode, _query, _settings
from webarc._long_call import LongCall, OnProgress
from webarc._native import lib
from webarc._store.mixin import Mixin, any_site
from webarc._types.document import Document
from webarc._types.errors import InvalidError
from webarc._types.export import Exported, ExportFormat
from webarc._types.rows import Capture, Site
from webarc._types.task import Progress, Task

Conditions = Mapping[str, object]


def _filter(captures: Conditions | None, documents: Conditions | None) -> Any:
    if documents is None:
        return _query.to_c(Capture, captures or {}, None, None, None)
    if captures is not None:
        raise InvalidError("an export takes `captures` or `documents`, not both")
    return _query.to_c(Document, documents, None, None, None)


class Exporting(Mixin):
    """Exports, and sites that publish to a server."""

    def export(
        self,
        format: ExportFormat | str,
        output: _encode.AnyPath,
        /,
        *,
        site: str | Site | None = None,
        sites: Conditions | None = None,
        snapshot: int | None = None,
        current: bool = False,
        captures: Conditions | None = None,
        documents: Conditions | None = None,
        open_only: bool = False,
        blocked: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        **settings: object,
    ) -> Exported:
        """Writes captures to `output`, which appears whole or not at all, and replaces nothing.

        All go, unless fewer are chosen: one `site`, or the `sites` that meet conditions, such as
        `{"collections": "law"}`; of each, one `snapshot` or the `current` one; and of those the
        `captures` that meet conditions. Or `documents` go: `{"selection": "accepted"}`.

        An administrator's `output` may be an ftp://, ftps:// or sftp:// address, which gets what
        differs from the last export to it.

        What is blocked stays out, unless an administrator says `blocked`.
        """
        whole, task = self._whole, task or Task()
        call = LongCall(whole._handle, task, on_progress)
        what = _encode.member(ExportFormat, format, "format"), _encode.path(output, "output")
        named = {} if site is None else {"name__eq": site}
        choice = (
            _query.to_c(Site, {**(sites or {}), **named}, None, None, None),
            _encode.number(snapshot, "snapshot"),
            _filter(captures, documents),
        )
        flags = lib.WEBARC_EXPORT_CURRENT if current else 0
        flags |= lib.WEBARC_EXPORT_OPEN_ONLY if open_only else 0
        flags |= lib.WEBARC_EXPORT_BLOCKED if blocked else 0
        how = _settings.to_c(settings), flags
        with whole._connect() as store:
            call.run(lib.webarc_store_export, store, *what, *choice, *how)
        return Exported(task.progress.done, task.progress.failed)

    def publish(
        self,
        site: str | Site | None = None,
        /,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> Progress:
        """Brings a site that has `publish_to` up to date on its server; without `site`, each whose
        upload has failed or for which anything has changed.

        Harvests and changes of rights do that by themselves. The result counts sites as `done`
        and `failed`.
        """
        whole, task = self._whole, task or Task()
        call = LongCall(whole._handle, task, on_progress)
        name = any_site(site)
        with whole._connect() as store:
            call.run(lib.webarc_store_publish, store, name)
        return task.progress
