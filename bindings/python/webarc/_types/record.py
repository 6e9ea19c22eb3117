"""Dublin Core records, which can be built, parsed and written without a store."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, Self

from webarc import _decode, _encode
from webarc._calls import Function, borrow, check, own_text
from webarc._handle import Family, Handle
from webarc._native import ffi, lib
from webarc._types.tables import _listed

if TYPE_CHECKING:
    from webarc._store.store import Store

Values = str | Iterable[str]


class Vocabulary(StrEnum):
    """Who defines a term: the 15 elements, the other DCMI Metadata Terms, or this library."""

    DC = auto()
    DCTERMS = auto()
    WEBARC = auto()


class RecordFormat(StrEnum):
    """How a record is written. JSON loses nothing; oai_dc has each term as its element."""

    JSON = auto()
    OAI_DC = auto()


@dataclass(frozen=True)
class Term:
    """Something that a record can say."""

    name: str  #: Such as "title", "isPartOf" or "external_id".
    element: str | None  #: The one of the 15 that it is or refines.
    vocabulary: Vocabulary
    repeats: bool  #: Whether a record can have several values of it.
    words: tuple[str, ...]  #: Its only values; empty if it takes any text.
    help: str


@dataclass(frozen=True)
class Statement:
    """One value of one term."""

    term: Term
    value: str
    language: str | None  #: A tag such as "ru" or "en-GB".
    scheme: str | None  #: Such as "ISSN", "Eurovoc" or "BBK".


def terms() -> tuple[Term, ...]:
    """Every term, in the order in which a record has them."""
    return _listed(Term, lib.webarc_term_at)


class Record:
    """A description. Each keyword is a term, such as `title` or `is_part_of`, with its values.

    `record["title"]` is a tuple of that term's values, and can be set or deleted. Iterating gives
    the statements, in the order of their terms.
    """

    def __init__(self, **values: Values) -> None:
        self._hold(lib.webarc_record_new)
        for term, given in values.items():
            self[term] = given

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """Reads oai_dc XML or JSON."""
        return cls._of(lib.webarc_record_parse, _encode.text(text, "text"))

    def write(self, format: RecordFormat | str = RecordFormat.JSON, /) -> str:
        """The record as text."""
        which = _encode.member(RecordFormat, format, "format")
        return self._handle.use(lambda record: own_text(lib.webarc_record_write, record, which))

    def add(
        self, term: str, value: str, /, *, language: str | None = None, scheme: str | None = None
    ) -> None:
        """Adds a value after the term's others, or in place of the one of a term that has one."""
        what = _encode.text(term, "term"), _encode.text(value, "value")
        how = _encode.text_or_null(language, "language"), _encode.text_or_null(scheme, "scheme")
        self._handle.use(lambda record: check(lib.webarc_record_add(record, *what, *how)))

    def remove(self, term: str, value: str | None = None, /) -> None:
        """Removes that value of the term, or all. Raises NotFoundError if it lacks the value."""
        what = _encode.text(term, "term"), _encode.text_or_null(value, "value")
        self._handle.use(lambda record: check(lib.webarc_record_remove(record, *what)))

    def check(self, store: "Store | None" = None) -> tuple[str, ...]:
        """Looks for bad dates and check digits, and in a store for doubles and similar titles."""

        def against(pointer: Any) -> None:
            self._handle.use(lambda record: check(lib.webarc_record_check(record, pointer)))

        if store is None:
            against(ffi.NULL)
        else:
            store._handle.use(against)
        return self.warnings

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the last check or save found."""
        return self._handle.use(
            lambda record: tuple(map(_decode.text, _each(lib.webarc_record_warning_at, record)))
        )

    @property
    def warnings_about(self) -> tuple[str | None, ...]:
        """For each warning, the id of the double or similar record that it is about, if any."""

        def read(record: Any) -> tuple[str | None, ...]:
            places = range(len(list(_each(lib.webarc_record_warning_at, record))))
            return tuple(_decode.text(lib.webarc_record_warning_about(record, i)) for i in places)

        return self._handle.use(read)

    def __iter__(self) -> Iterator[Statement]:
        def copy(record: Any) -> list[Statement]:
            return [
                _decode.struct(Statement, at)
                for at in _each(lib.webarc_record_statement_at, record)
            ]

        return iter(self._handle.use(copy))

    def __getitem__(self, term: str) -> tuple[str, ...]:
        name = _decode.text(borrow(lib.webarc_term_find, _encode.text(term, "term")).name)
        return tuple(statement.value for statement in self if statement.term.name == name)

    def __setitem__(self, term: str, values: Values) -> None:
        listed = [values] if isinstance(values, str) else list(values)
        # A bad value must not cost the record those that it has.
        for target in (Record(), self):
            target.remove(term)
            for value in listed:
                target.add(term, value)

    def __delitem__(self, term: str) -> None:
        self.remove(term)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"Record.parse({self.write()!r})"

    @classmethod
    def _of(cls, function: Function, *arguments: object) -> Self:
        record = cls.__new__(cls)
        record._hold(function, *arguments)
        return record

    def _hold(self, function: Function, *arguments: object) -> None:
        self._handle = Handle("record", Family(), lib.webarc_record_free, function, *arguments)


def _each(at: Function, record: Any) -> Iterator[Any]:
    return itertools.takewhile(bool, (at(record, index) for index in itertools.count()))
