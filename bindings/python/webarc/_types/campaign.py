"""Harvests of very many domains, in stages with growing budgets."""

from dataclasses import dataclass
from datetime import datetime

from webarc._native import lib
from webarc._row import Row
from webarc._types.enums import CampaignState, DomainState
from webarc._types.named import Named


@dataclass(frozen=True)
class Campaign(Row, step=lib.webarc_campaign_next):
    """A list of domains. Each round makes one snapshot of each."""

    name: str
    state: CampaignState
    round: int
    stages: str  #: Each domain's budgets: "10M,100M,1G".
    list: str | None  #: The file of its domains.
    settings: Named[str]
    started: datetime | None
    due: datetime | None
    domains: Named[int]  #: By state.
    sizes: Named[int]  #: Harvested domains, by the power of ten they lie below.
    bytes: int


@dataclass(frozen=True)
class Domain(Row, step=lib.webarc_domain_next):
    """A domain of a campaign, with its subdomains."""

    campaign: str
    name: str
    state: DomainState
    stage: int  #: That it waits for or ended in, from 1.
    bytes: int | None
    detail: str | None  #: Why it is dead or blocked, or what it is an alias of.
    links: int  #: How many of the round's domains link to it.
    site: str | None
