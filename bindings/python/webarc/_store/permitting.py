"""The methods of `Store` for rights, grants and blocks."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, BinaryIO

from webarc import _encode, _query
from webarc._body import open_body
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin, site_name
from webarc._types.cursor import Cursor
from webarc._types.document import Document
from webarc._types.errors import InvalidError
from webarc._types.rights import Block, Extent, Grant, Rights
from webarc._types.rows import Site
from webarc._types.task import Task
from webarc._types.times import last_moment

Within = str | Document | None


class Permitting(Mixin):
    """`within` is a URL prefix, a document or its id, or None for the whole site."""

    def rights(self, **query: Any) -> Cursor[Rights]:
        """`query` for the rules of rights."""
        return self._whole.query(Rights, **query)

    def set_rights(self, site: str | Site, within: Within = None, /, **changes: object) -> None:
        """Sets access, embargo, accepted_only, holder, agreement or agreement_state.

        None clears one, and a rule with nothing left is removed.
        """
        self._whole._do(lib.webarc_rights_set, *_rule(site, within), _changes(changes))

    def set_all_rights(
        self,
        kind: type[Site] | type[Document],
        where: Mapping[str, object],
        /,
        *,
        task: Task | None = None,
        **changes: object,
    ) -> int:
        """Likewise for the sites or the documents that meet `where`, and counts them."""
        query = _query.to_c(kind, where, None, None, None)
        return self._whole._count(lib.webarc_rights_set_all, task, query, _changes(changes))

    def remove_rights(self, site: str | Site, within: Within = None, /) -> None:
        """Removes a rule, if there is one. Its signed file stays in the store."""
        self._whole._do(lib.webarc_rights_remove, *_rule(site, within))

    def attach_agreement(
        self, path: _encode.AnyPath | None, /, site: str | Site, within: Within = None
    ) -> None:
        """Copies a signed agreement into the store, as a rule's file. None takes that away."""
        file = ffi.NULL if path is None else _encode.path(path, "path")
        self._whole._do(lib.webarc_rights_attach_agreement, *_rule(site, within), file)

    def open_agreement(self, site: str | Site, within: Within = None) -> BinaryIO:
        """A rule's signed file."""
        return open_body(self._whole._handle, lib.webarc_body_open_agreement, *_rule(site, within))

    def grants(self, **query: Any) -> Cursor[Grant]:
        """`query` for grants."""
        return self._whole.query(Grant, **query)

    def set_grant(
        self, site: str | Site, reader: str, until: date | str, *, note: str | None = None
    ) -> None:
        """Lets a reader see a site's research material to the end of `until`."""
        terms = last_moment(until, "until"), _encode.text_or_null(note, "note")
        self._whole._do(
            lib.webarc_grant_set, site_name(site), _encode.text(reader, "reader"), *terms
        )

    def revoke_grant(self, site: str | Site, reader: str) -> None:
        """Takes a grant back."""
        self._whole._do(lib.webarc_grant_revoke, site_name(site), _encode.text(reader, "reader"))

    def blocks(self, **query: Any) -> Cursor[Block]:
        """`query` for blocks, lifted ones too."""
        return self._whole.query(Block, **query)

    def add_block(
        self,
        target: str,
        extent: Extent | str = Extent.URL,
        *,
        reason: str | None = None,
        requester: str | None = None,
    ) -> Block:
        """Hides a URL, a prefix or bytes from all but administrators, and stops their fetches.

        Bytes are named by their digest, or by a URL whose copy has them.
        """
        case = _encode.text_or_null(reason, "reason"), _encode.text_or_null(requester, "requester")
        return self._whole._row(Block, lib.webarc_block_add, *_target(target, extent), *case)

    def lift_block(
        self, target: str, extent: Extent | str = Extent.URL, *, reason: str | None = None
    ) -> None:
        """Lifts the blocks of a target."""
        why = _encode.text_or_null(reason, "reason")
        self._whole._do(lib.webarc_block_lift, *_target(target, extent), why)


def _rule(site: str | Site, within: Within) -> tuple[bytes, Any]:
    part = within.id if isinstance(within, Document) else within
    return site_name(site), _encode.text_or_null(part, "within")


def _target(target: str, extent: Extent | str) -> tuple[int, bytes]:
    return _encode.member(Extent, extent, "extent"), _encode.text(target, "target")


def _change(name: str, value: object) -> bytes:
    if isinstance(value, datetime) and value.utcoffset() is None:
        raise InvalidError(f"`{name}` is a datetime without a time zone")
    if isinstance(value, date):
        value = value.isoformat()
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    return _encode.text(name, "changes") + b"=" + _encode.text("" if value is None else value, name)


def _changes(changes: Mapping[str, object]) -> list[Any]:
    return [*(ffi.new("char[]", _change(*change)) for change in changes.items()), ffi.NULL]
