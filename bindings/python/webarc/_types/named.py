"""The mapping in which rows hold their settings, meta tags and counts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


class Named(Mapping[str, T]):
    """A frozen, ordered mapping in which a name may repeat. `[name]` gives its first value."""

    def __init__(self, pairs: Iterable[tuple[str, T]] = ()) -> None:
        self._values: dict[str, list[T]] = {}
        for name, value in pairs:
            self._values.setdefault(name, []).append(value)

    def get_all(self, name: str) -> list[T]:
        """Every value of a name, which may be none."""
        return list(self._values.get(name, ()))

    def pairs(self) -> list[tuple[str, T]]:
        """Every name and value, with the repeats that `items` leaves out."""
        return [(name, value) for name, values in self._values.items() for value in values]

    def __getitem__(self, name: str) -> T:
        return self._values[name][0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Named) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self.pairs()))

    def __repr__(self) -> str:
        return f"Named({self.pairs()!r})"
