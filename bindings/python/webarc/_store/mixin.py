"""What the classes that each give `Store` some of its methods have in common."""

from typing import TYPE_CHECKING, Any, cast

from webarc import _encode
from webarc._native import ffi
from webarc._types.rows import Capture, Site

if TYPE_CHECKING:
    from webarc._store.store import Store


class Mixin:
    @property
    def _whole(self) -> "Store":
        return cast("Store", self)


def site_name(site: str | Site, name: str = "site") -> bytes:
    return _encode.text(site.name if isinstance(site, Site) else site, name)


def any_site(site: str | Site | None) -> Any:
    return ffi.NULL if site is None else site_name(site)


def id_of(capture: str | Capture, name: str = "capture") -> bytes:
    return _encode.text(capture.id if isinstance(capture, Capture) else capture, name)
