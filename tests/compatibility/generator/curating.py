"""What people type: decisions, records, users and rights."""

import contextlib
from pathlib import Path

import webarc
from generator import files
from generator.harvesting import TOWN
from generator.web import Answer, Web

KEEPER = "keeper"
PASSWORD = "made-up password"
FAR_AWAY = "9000"
SITE = Path(__file__).resolve().parents[1] / "programs/site"
ENDPOINT = "http://catalogue.example/oai"


def document_at(store: webarc.Store, name: str) -> webarc.Document:
    (document,) = store.documents(url=TOWN + name)
    return document


def selection(store: webarc.Store, work: Path) -> None:
    store.set_criteria("Reports are kept, and forms are not.")
    document_at(store, "report.pdf").accept(reason="An annual report")
    document_at(store, "report.rtf").accept().undo()
    document_at(store, "form.rtf").reject(reason="A form")
    (work / "charter.rtf").write_bytes(files.rtf("The charter grants a weekly market."))
    store.deposit("charter.rtf", "town", url=TOWN + "charter.rtf", title="Charter")


def catalogue(store: webarc.Store, web: Web) -> None:
    record = webarc.Record(title="Coastal Review", publisher="Harbour Institute")
    record.add("title", "Прибрежное обозрение", language="ru")
    record.add("identifier", "0317-8471", scheme="ISSN")
    record.add("identifier", "http://review.example/")
    record.add("collection", "civic")
    record.add("external_id", "review")
    store.save_record(record)
    record.add("subject", "navigation")
    store.save_record(record, "published")
    store.mark_records({"resource": "document"}, "published")
    store.save_record(store.draft_record("town"), "published")
    store.save_record(store.draft_record("port"))
    leaflet = webarc.Record(title="A leaflet")
    store.save_record(leaflet, "published")
    store.save_record(leaflet, "withdrawn")
    for verb in ("Identify", "ListRecords"):
        web[f"{ENDPOINT}?verb={verb}"] = Answer((SITE / f"oai.{verb}").read_bytes(), "text/xml")
    store.import_endpoint(ENDPOINT, publish=True)
    store.check_links()


def rights(store: webarc.Store, work: Path) -> None:
    (work / "agreement.txt").write_text("The council agrees.\n")
    store.set_rights("town", access="open", holder="Town Council", agreement_state="signed")
    store.attach_agreement("agreement.txt", "town")
    store.set_rights("town", TOWN + "minutes", embargo=FAR_AWAY)
    store.set_rights("town", document_at(store, "form.rtf"), access="closed")
    store.set_rights("herald", access="research")
    store.set_grant("herald", "visitor", FAR_AWAY, note="A thesis")
    store.add_block(TOWN + "hidden", reason="A complaint", requester="Town Council")
    store.add_block(TOWN + "news", "prefix")
    store.lift_block(TOWN + "news", "prefix", reason="A mistake")
    store.add_block(TOWN + "letter.rtf", "bytes", reason="A court order")
    store.erase(TOWN + "letter.rtf", confirm=True)


def users(store: webarc.Store) -> str:
    """Gives the secret of the reader's token."""
    for name, role in {KEEPER: "administrator", "visitor": "reader", "former": "editor"}.items():
        store.add_user(name, role)
    store.set_disabled("former")
    store.set_password(KEEPER, PASSWORD)
    store.revoke_token(store.add_token(KEEPER, label="lost"))
    with contextlib.suppress(webarc.DeniedError):
        store.begin_session("former", PASSWORD, client="192.0.2.1")
    store.begin_session(KEEPER, PASSWORD, client="192.0.2.2")
    return store.add_token("visitor", label="reading room", until=FAR_AWAY)


def download(store: webarc.Store) -> None:
    store.act_as(None, "anonymous")
    document_at(store, "report.pdf").read()
    store.act_as(KEEPER)


def fill(store: webarc.Store, web: Web, work: Path) -> None:
    selection(store, work)
    catalogue(store, web)
    rights(store, work)
    download(store)
