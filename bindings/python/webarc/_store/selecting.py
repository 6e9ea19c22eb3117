"""The methods of `Store` for documents and their selection."""

from collections.abc import Mapping
from typing import Any

from webarc import _encode, _query
from webarc._calls import own_text
from webarc._long_call import LongCall, OnProgress
from webarc._native import lib
from webarc._store.mixin import Mixin, any_site, site_name
from webarc._types.cursor import Cursor
from webarc._types.document import Document, DocumentVersion, Duplicate, Judgement, Ruling
from webarc._types.rows import Site
from webarc._types.task import Task


class Selecting(Mixin):
    """A `who` of None is the store's actor. Only an administrator may name another."""

    def document(self, document_id: str, /) -> Document:
        """The document with this id, or with a version that has it. Raises NotFoundError."""
        which = _encode.text(document_id, "document_id")
        return self._whole._row(Document, lib.webarc_document_find, which)

    def documents(self, **query: Any) -> Cursor[Document]:
        """`query` for documents."""
        return self._whole.query(Document, **query)

    def document_version(self, version_id: str, /) -> DocumentVersion:
        """The version with this id; by a document's id, its present one. Raises NotFoundError."""
        which = _encode.text(version_id, "version_id")
        return self._whole._row(DocumentVersion, lib.webarc_document_version_find, which)

    def document_versions(self, **query: Any) -> Cursor[DocumentVersion]:
        """`query` for the versions of documents."""
        return self._whole.query(DocumentVersion, **query)

    def duplicates(self, **query: Any) -> Cursor[Duplicate]:
        """`query` for documents that are alike. `other_preferred=True` gives each pair once.

        After a harvest with `index="later"`, call `review_documents` first.
        """
        return self._whole.query(Duplicate, **query)

    def judgements(self, **query: Any) -> Cursor[Judgement]:
        """`query` for the history of decisions."""
        return self._whole.query(Judgement, **query)

    def judge_document(
        self,
        target: str | Document | DocumentVersion,
        ruling: Ruling | str,
        /,
        *,
        who: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Accepts or rejects a document's present version, or any version; or undoes that."""
        which = _encode.text(target if isinstance(target, str) else target.id, "target")
        self._whole._do(lib.webarc_document_judge, which, *_decision(ruling, who, reason))

    def judge_documents(
        self,
        where: Mapping[str, object],
        ruling: Ruling | str,
        /,
        *,
        who: str | None = None,
        reason: str | None = None,
        task: Task | None = None,
    ) -> int:
        """Likewise for the documents that meet `where`, and counts those that it changed."""
        query = _query.to_c(Document, where, None, None, None)
        how = _decision(ruling, who, reason)
        return self._whole._count(lib.webarc_document_judge_all, task, query, *how)

    def deposit(
        self,
        path: _encode.AnyPath,
        /,
        site: str | Site,
        *,
        url: str | None = None,
        title: str | None = None,
        who: str | None = None,
        task: Task | None = None,
    ) -> Document:
        """Adds a file to a site's documents. `url` is where it was published, if that is known."""
        what = site_name(site), _encode.path(path, "path")
        facts = {"url": url, "title": title, "who": who}
        texts = [_encode.text_or_null(value, name) for name, value in facts.items()]
        return self._whole._long_row(Document, lib.webarc_document_deposit, task, *what, *texts)

    def review_documents(
        self,
        site: str | Site | None = None,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        """Reads the texts that were left for later, and proposes anew by the present rules."""
        call = LongCall(self._whole._handle, task, on_progress)
        with self._whole._connect() as store:
            call.run(lib.webarc_document_review, store, any_site(site))

    def criteria(self) -> str:
        """The selection criteria, a text for all of the store's selectors."""
        return self._whole._handle.use(lambda store: own_text(lib.webarc_criteria_get, store))

    def set_criteria(self, text: str) -> None:
        """Replaces the selection criteria."""
        self._whole._do(lib.webarc_criteria_set, _encode.text(text, "text"))


def _decision(ruling: Ruling | str, who: str | None, reason: str | None) -> tuple[int, Any, Any]:
    texts = _encode.text_or_null(who, "who"), _encode.text_or_null(reason, "reason")
    return _encode.member(Ruling, ruling, "ruling"), *texts
