"""What was harvested or typed stays text on every page, and what is an administrator's stays so."""

from urllib.parse import urlencode

import pytest

from support.planted import plant
from support.serving import Serving
from support.web import MARKUP, File, Visitor, add_users, form_fields, settled

PLANTED = b"&lt;planted", b"&lt;i planted"
# They show nothing that was harvested or typed.
PLAIN = ["/account", "/login", "/staff/sites/import", "/staff/sites/new"]


@pytest.fixture
def server(webarc):
    add_users(webarc)
    webarc("config", "set", "delay", "0")
    serving = Serving(webarc)
    yield serving
    assert "webarc:" not in serving.close().err


def typed_names(form):
    inputs = [c for c in form.all("input") if c.attributes.get("type") in (None, "text", "search")]
    return {control["name"] for control in inputs + form.all("textarea")}


def send_with_markup(visitor, form):
    """Fills each field that takes text."""
    names = typed_names(form)
    fields = {n: [MARKUP] * len(v) if n in names else v for n, v in form_fields(form).items()}
    if form.attributes.get("method") == "post":
        return visitor.post(form["action"], fields, status=None)
    return visitor.get(f"{form['action']}?{urlencode(fields, doseq=True)}", status=None)


def test_markup_stays_text_on_every_page_and_in_every_field(webarc, serve, server):
    paths = plant(webarc, serve, server)
    staff, contributor = (Visitor(server).log_in(n) for n in ("administrator", "contributor"))
    pages = {path: settled(staff, staff.get(path)) for path in paths}
    for path, shown in pages.items():
        shown.check_markup()
        main = shown.body.partition(b"<main")[2]
        assert any(s in main for s in PLANTED) or path in PLAIN or "/work/" in path, path
        if path.startswith("/staff/site/") and "/why" not in path:
            assert not contributor.get(path).main.all("button", css="primary"), path
    (issues,) = (shown for path, shown in pages.items() if path.endswith("/issues"))
    assert "2020/3" in [gap.text for gap in issues.main.all(css="warn")]
    assert "0 of 1 domains done" in pages["/staff/campaigns"].text

    forms = [form for shown in pages.values() for form in shown.main.all("form")]
    answers = [send_with_markup(staff, form) for form in forms if typed_names(form)]
    assert len(answers) > 40
    for shown in answers:
        assert shown.status < 500, shown.target
        shown.check_markup()


@pytest.mark.engine("sqlite")
def test_no_form_tells_an_editor_whether_a_file_exists(webarc, server, tmp_path):
    webarc("site", "add", "a.test", "--name", "a")
    webarc("rules", "set", "r", "--cut", "x")
    (tmp_path / "there").write_text("")
    editor, table = Visitor(server).log_in("editor"), File("a.csv", b"url\nb.test\n")
    of_sites = "sites/new", "sites/try", "site/a/settings", "site/a/cleaning"
    forms = [(form, {"seed": "b.test"}, 403) for form in of_sites]
    forms += [("sites/import", {"file": table}, 403)]
    # No rule set takes cookies, whoever asks.
    forms += [("rule-sets", {"set": "new"}, 422), ("rule-set/r", {}, 422)]
    for form, fields, status in forms:
        there, absent = (
            editor.post(f"/staff/{form}", fields, cookies=tmp_path / file, status=status).notice
            for file in ("there", "absent")
        )
        assert "cookies" in there
        assert there == absent
