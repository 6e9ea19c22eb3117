"""The methods of `Store` for the text of captures."""

from collections.abc import Mapping
from typing import Any

from webarc import _query
from webarc._long_call import LongCall
from webarc._native import lib
from webarc._store.mixin import Mixin, id_of
from webarc._types.cursor import Cursor
from webarc._types.extraction import Extraction
from webarc._types.rows import Capture
from webarc._types.task import Task


class Extracting(Mixin):
    """Each content's text is extracted when it is first wanted, and kept."""

    def extract(self, capture: str | Capture, /, *, task: Task | None = None) -> Extraction:
        """The text of a capture, or of the one with this id. Content without text is no error."""
        call = LongCall(self._whole._handle, task, None)
        which = id_of(capture)
        with self._whole._connect() as store:
            return Extraction._make(call, lib.webarc_extract_capture, store, which)

    def extractions(self, **query: Any) -> Cursor[Extraction]:
        """`query` for the captures whose text has been looked for. It leaves the texts out."""
        return self._whole.query(Extraction, **query)

    def retry_extractions(
        self, where: Mapping[str, object] | None = None, /, *, task: Task | None = None
    ) -> int:
        """Tries again the failures that meet `where`, and counts the contents that now have text.

        `review_documents` then gives documents their titles and duplicates.
        """
        query = _query.to_c(Extraction, where or {}, None, None, None)
        return self._whole._count(lib.webarc_extraction_retry, task, query)
