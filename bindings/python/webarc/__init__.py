"""Harvests web sites into WARC files and keeps them.

with webarc.Store("archive", create=True) as store:
    snapshot = store.harvest("https://example.org/", depth=3)
    for capture in snapshot.captures(media_type="application/pdf"):
        print(capture.url, len(capture.read()))
"""

from webarc._row import Row
from webarc._store.store import Store
from webarc._types.campaign import Campaign, Domain
from webarc._types.catalog import Card, LinkState, RecordState, Resource, Revision
from webarc._types.cleaning import Diff, DiffSummary, Hunk, RuleProposal, RuleSet, diff
from webarc._types.cursor import Cursor
from webarc._types.dedup import Dedup, Likeness, Match
from webarc._types.difference import Difference
from webarc._types.directory import DumpFormat, Imported, ImportEffect, ImportEntry
from webarc._types.document import (
    Document,
    DocumentChange,
    DocumentVersion,
    Duplicate,
    Judgement,
    Ruling,
    Selection,
)
from webarc._types.enums import (
    CampaignState,
    DomainState,
    FieldType,
    LogLevel,
    Operator,
    Outcome,
    Part,
    PatternSource,
    RowFormat,
    SettingFlag,
    SettingType,
    SnapshotState,
    Storage,
    TextState,
    UrlChange,
    Verdict,
    VisitState,
)
from webarc._types.errors import (
    BusyError,
    CancelledError,
    ClosedError,
    ConflictError,
    DamagedError,
    DatabaseError,
    DeniedError,
    Error,
    ExistsError,
    FetchError,
    FileError,
    InvalidError,
    NotFoundError,
    OutOfMemoryError,
    UnreachableError,
    UnsupportedError,
    VersionError,
)
from webarc._types.export import Exported, ExportFormat
from webarc._types.extraction import Extraction, extract
from webarc._types.named import Named
from webarc._types.protocol import Head, Protocol, ReplayStyle, Request, Response
from webarc._types.prune import Removal
from webarc._types.queue import Restraint, Visit, Worker
from webarc._types.record import Record, RecordFormat, Statement, Term, Vocabulary, terms
from webarc._types.report import Concern, Overview, Section, Tally
from webarc._types.rights import Access, AgreementState, Block, Extent, Grant, Rights
from webarc._types.rows import Capture, Collection, Decision, Event, Issue, Serial, Site, Snapshot
from webarc._types.search import Hit, HitCounts, Hits
from webarc._types.tables import CrawlRuleInfo, FieldInfo, SettingInfo, crawl_rules, settings
from webarc._types.tables import version as _version
from webarc._types.task import Progress, Task
from webarc._types.times import parse_time
from webarc._types.user import AuditEntry, Role, Token, User
from webarc._types.verify import Problem

__all__ = [
    "Access",
    "AgreementState",
    "AuditEntry",
    "Block",
    "BusyError",
    "Campaign",
    "CampaignState",
    "CancelledError",
    "Capture",
    "Card",
    "ClosedError",
    "Collection",
    "Concern",
    "ConflictError",
    "CrawlRuleInfo",
    "Cursor",
    "DamagedError",
    "DatabaseError",
    "Decision",
    "Dedup",
    "DeniedError",
    "Diff",
    "DiffSummary",
    "Difference",
    "Document",
    "DocumentChange",
    "DocumentVersion",
    "Domain",
    "DomainState",
    "DumpFormat",
    "Duplicate",
    "Error",
    "Event",
    "ExistsError",
    "ExportFormat",
    "Exported",
    "Extent",
    "Extraction",
    "FetchError",
    "FieldInfo",
    "FieldType",
    "FileError",
    "Grant",
    "Head",
    "Hit",
    "HitCounts",
    "Hits",
    "Hunk",
    "ImportEffect",
    "ImportEntry",
    "Imported",
    "InvalidError",
    "Issue",
    "Judgement",
    "Likeness",
    "LinkState",
    "LogLevel",
    "Match",
    "Named",
    "NotFoundError",
    "Operator",
    "OutOfMemoryError",
    "Outcome",
    "Overview",
    "Part",
    "PatternSource",
    "Problem",
    "Progress",
    "Protocol",
    "Record",
    "RecordFormat",
    "RecordState",
    "Removal",
    "ReplayStyle",
    "Request",
    "Resource",
    "Response",
    "Restraint",
    "Revision",
    "Rights",
    "Role",
    "Row",
    "RowFormat",
    "RuleProposal",
    "RuleSet",
    "Ruling",
    "Section",
    "Selection",
    "Serial",
    "SettingFlag",
    "SettingInfo",
    "SettingType",
    "Site",
    "Snapshot",
    "SnapshotState",
    "Statement",
    "Storage",
    "Store",
    "Tally",
    "Task",
    "Term",
    "TextState",
    "Token",
    "UnreachableError",
    "UnsupportedError",
    "UrlChange",
    "User",
    "Verdict",
    "VersionError",
    "Visit",
    "VisitState",
    "Vocabulary",
    "Worker",
    "crawl_rules",
    "diff",
    "extract",
    "parse_time",
    "settings",
    "terms",
]

__version__: str = _version()

# Pickles and tracebacks then name a class as programs do, wherever a later release defines it.
for _name in __all__:
    globals()[_name].__module__ = __name__
