"""The library's enums. A member equals its word, so `snapshot.state == "complete"` holds too."""

import enum
from enum import StrEnum, auto


class SnapshotState(StrEnum):
    """How far a snapshot got."""

    RUNNING = auto()
    PAUSED = auto()
    COMPLETE = auto()
    PARTIAL = auto()
    FAILED = auto()


class Verdict(StrEnum):
    """How a snapshot stands to the site's current copy."""

    FIRST = auto()
    UNCHANGED = auto()
    CHANGED = auto()
    HELD = auto()
    APPROVED = auto()
    REJECTED = auto()


class UrlChange(StrEnum):
    """How a URL differs between two snapshots."""

    ADDED = auto()
    MODIFIED = auto()
    MOVED = auto()
    REMOVED = auto()


class TextState(StrEnum):
    """Whether a file has text, and if not, why. All after the first two are failures."""

    EXTRACTED = auto()
    TEXTLESS = auto()
    ENCRYPTED = auto()
    SCANNED = auto()
    DAMAGED = auto()
    NO_EXTRACTOR = "no-extractor"
    OVER_LIMIT = "over-limit"


class Storage(StrEnum):
    """How a capture's body is kept. All read alike."""

    STORED = auto()
    DUPLICATE = auto()
    NOT_MODIFIED = "not-modified"


class CampaignState(StrEnum):
    """Where a campaign stands."""

    NEW = auto()
    RUNNING = auto()
    STOPPED = auto()
    FINISHED = auto()


class DomainState(StrEnum):
    """What a round has made of a domain."""

    WAITING = auto()
    RUNNING = auto()
    HARVESTED = auto()
    LIMITED = auto()
    DEAD = auto()
    PARKED = auto()
    ALIAS = auto()
    BLOCKED = auto()
    UNLISTED = auto()
    SKIPPED = auto()


class VisitState(StrEnum):
    """Where a visit stands."""

    WAITING = auto()
    RUNNING = auto()
    PAUSED = auto()


class Outcome(StrEnum):
    """What became of a URL."""

    WAITING = auto()
    FETCHED = auto()
    FAILED = auto()
    REFUSED = auto()
    UNSEEN = auto()


class PatternSource(StrEnum):
    """Where a journal's pattern comes from."""

    LINKS = auto()
    SEED = auto()
    CURATOR = auto()


class Part(StrEnum):
    """What to read of a capture: its decoded body, its body as sent, or its HTTP head."""

    CONTENT = auto()
    PAYLOAD = auto()
    HEADERS = auto()


class LogLevel(StrEnum):
    """How much a log message matters."""

    INFO = auto()
    WARNING = auto()
    ERROR = auto()


class RowFormat(StrEnum):
    """How a row is written as a line of text."""

    JSON = auto()
    CSV = auto()


class Operator(StrEnum):
    """How a field is compared with a value: the `gt` of `size__gt=1000`."""

    EQ = auto()
    NE = auto()
    LT = auto()
    LE = auto()
    GT = auto()
    GE = auto()
    STARTS = auto()
    CONTAINS = auto()


class FieldType(StrEnum):
    """What a row's field holds."""

    TEXT = auto()
    INTEGER = auto()
    REAL = auto()
    BOOLEAN = auto()
    TIME = auto()
    ENUM = auto()
    LIST = auto()
    PAIRS = auto()
    COUNTS = auto()


class SettingType(StrEnum):
    """What a setting's text stands for."""

    TEXT = auto()
    NUMBER = auto()
    SIZE = auto()
    DURATION = auto()
    RANGE = auto()
    CHOICE = auto()
    PATTERN = auto()
    ADDRESS = auto()
    PATH = auto()
    URL = auto()
    PERCENT = auto()


class SettingFlag(enum.Flag):
    """What else is true of a setting. The values are C's."""

    REPEATS = 1
    PRIVILEGED = 2
    OF_SITE = 4
    COMMON = 8
    SECRET = 16
    COMMAS = 32
    NOT_OF_STORE = 64
    OF_STORE = 128
    PUBLIC = 256
