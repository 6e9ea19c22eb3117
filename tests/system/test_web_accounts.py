"""Logging in to the web pages, one's own account, and what guards every change."""

import csv
import io

import pytest

from support.serving import Serving
from support.web import MARKUP, PASSWORD, ROLES, Visitor, add_users, routes


@pytest.fixture
def server(webarc):
    add_users(webarc)
    serving = Serving(webarc)
    yield serving
    assert serving.close().err == ""


def is_logged_in(visitor):
    return visitor.ask("/account").status == 200


def test_a_session_follows_its_user_and_ends(webarc, server):
    visitor = Visitor(server)
    form = visitor.get("/account/tokens?sort=label")
    before = visitor.cookies["webarc-session"]
    form = visitor.submit(form, "Log in", name="editor" + MARKUP, password="wrong", status=403)
    assert "The name or the password is wrong" in form.notice
    assert form.main.one(name="name")["value"] == "editor" + MARKUP
    assert b'"wrong"' not in form.body
    page = visitor.submit(form, "Log in", name="editor", password=PASSWORD)
    assert page.target == "/account/tokens?sort=label"
    assert visitor.cookies["webarc-session"] != before
    assert webarc.rows("user", "audit", "--where", "action=user login")[0]["detail"] == "127.0.0.1"

    webarc("user", "set", "editor", "--role", "contributor")
    assert "Contributor" in visitor.get("/account").text
    kept = dict(visitor.cookies)
    assert visitor.submit(page, "Log out").notice == "You are logged out."
    assert visitor.get("/").notice == ""
    visitor.cookies = kept
    assert not is_logged_in(visitor)

    assert is_logged_in(visitor.log_in("editor"))
    webarc("user", "disable", "editor")
    webarc("user", "enable", "editor")
    assert not is_logged_in(visitor)

    webarc("config", "set", "session-length", "10m")
    visitor.log_in("editor")
    for minutes, holds in [(5, True), (5, False)]:
        webarc.sql("UPDATE session SET until = until - ?", minutes * 60_000 + 1)
        assert is_logged_in(visitor) == holds

    for elsewhere in (
        "//other.localhost/",
        "/\\other.localhost",
        "http://other.localhost/",
        "/\t/x",
    ):
        page = visitor.post("/login", name="reader", password=PASSWORD, next=elsewhere)
        assert page.target == "/"


def test_failed_logins_are_throttled(webarc, server):
    visitor = Visitor(server)

    def attempt(name, password):
        return visitor.post("/login", name=name, password=password, status=None).status

    assert [attempt("editor", "wrong") for _ in range(4)] == [403] * 4
    assert attempt("editor", PASSWORD) == 200
    assert [attempt("editor", "wrong") for _ in range(6)] == [403] * 5 + [429]
    assert attempt("editor", PASSWORD) == 429
    assert attempt("reader", PASSWORD) == 200
    webarc.sql("UPDATE login_attempt SET time = time - 15 * 60000 - 1")
    assert attempt("editor", PASSWORD) == 200


@pytest.mark.engine("sqlite")
def test_a_new_password_ends_the_other_sessions(server):
    here, there = Visitor(server).log_in("reader"), Visitor(server).log_in("reader")
    page = here.get("/account")
    for present, new, again, field, said in [
        ("wrong", "a new password", "a new password", "present", "not your present"),
        (PASSWORD, "a new password", "another", "again", "differ"),
        (PASSWORD, "short", "short", "password", "at least 8 characters"),
    ]:
        page = here.submit(
            page, "Change password", present=present, password=new, again=again, status=422
        )
        assert said in page.notice
        assert page.main.one(aria_invalid="true")["name"] == field
    assert is_logged_in(there)
    page = here.submit(
        page, "Change password", present=PASSWORD, password="ново ново", again="ново ново"
    )
    assert (page.notice, is_logged_in(there)) == ("Your password is changed.", False)


def test_tokens_are_made_listed_and_revoked(webarc, server):
    editor, label = Visitor(server).log_in("editor"), "=1+1 " + MARKUP
    others = webarc("user", "token", "reader").out.strip().split(".")[0]
    page = editor.get("/account/tokens")
    assert "You have no tokens" in page.text
    page = editor.submit(page, "Make a token", label=label, until="soon", status=422)
    assert page.main.one(aria_invalid="true")["name"] == "until"
    page.check_markup()
    secret = editor.submit(page, "Make a token", until="2099").main.one(id="secret").text
    assert editor.ask("/sru", Authorization=f"Bearer {secret}").status == 200
    for name in "bca":
        editor.post("/account/tokens", label=name)

    def labels(page):
        return [row.all("td")[1].text for row in page.main.one("tbody").all("tr")]

    page = editor.get("/account/tokens", limit=3)
    assert labels(page) == ["a", "c", "b"]
    page = editor.get(page.link("Purpose"))
    assert labels(page) == [label, "a", "b"]
    page.check_markup()
    last = editor.get(page.link("Next page"))
    assert (labels(last), last.main.all(rel="next")) == (["c"], [])
    assert labels(editor.get("/account/tokens?label.ge=b&until=null&sort=-label")) == ["c", "b"]
    assert "Nothing matches" in editor.get("/account/tokens?user=reader").text
    for wrong in ("added=never", "sort=colour", "after=1", "limit=-1", "label.like=a"):
        assert editor.get(f"/account/tokens?{wrong}", status=400).notice
    table = editor.get(last.link("Download as CSV"))
    assert 'filename="tokens.csv"' in table.headers["Content-Disposition"]
    rows = csv.DictReader(io.StringIO(table.body.decode("utf-8-sig")))
    assert [row["label"] for row in rows] == ["'" + label, "a", "b", "c"]

    assert "no token" in editor.post(f"/account/tokens/{others}/revoke", status=422).notice
    assert editor.submit(page, "Revoke").notice == "The token is revoked."
    assert editor.ask("/sru", Authorization=f"Bearer {secret}").status == 401


@pytest.mark.engine("sqlite")
def test_a_long_listing_streams(webarc, server):
    webarc.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)"
        " INSERT INTO token (public_id, account_id, digest, label, added)"
        " SELECT i, 1, i, printf('%0100d', i), i FROM n"
    )
    reader = Visitor(server).log_in("reader")
    table = reader.get("/account/tokens", csv=1)
    assert (table.headers["Content-Length"], len(table.body.splitlines())) == (None, 1501)
    for _ in range(20):  # more than can be open at once
        assert reader.ask("/account/tokens?csv=1", "HEAD").status == 200


@pytest.mark.engine("sqlite")
def test_every_route_needs_its_role_and_every_change_its_token(webarc, server):
    """A {name} is nobody's name, so handlers must also stand what does not exist."""
    visitors = {role: Visitor(server).log_in(role) for role in ROLES}
    bearers = {role: "Bearer " + webarc("user", "token", role).out.strip() for role in ROLES[1:]}
    tokens = {
        role: v.get("/login").tree.all(name="csrf")[0]["value"] for role, v in visitors.items()
    }
    changes = webarc.rows("user", "audit")
    for route in routes():
        path, method = route["path"].replace("{", "no-").replace("}", ""), route["method"]
        for role, visitor in visitors.items():
            is_allowed = ROLES.index(role) >= ROLES.index(route["role"])
            if route["manner"] != "page":
                if method == "GET" or not is_allowed:
                    status = visitor.ask(path, method, Authorization=bearers.get(role, "")).status
                    assert status < 500, (route, role)
                    assert (status in (401, 403)) != is_allowed, (route, role)
                assert route["role"] == "anonymous" or visitor.ask(path, method).status == 401
            elif method == "GET":
                page = visitor.ask(path)
                is_refused = page.status == 403 or "/login?" in page.headers.get("Location", "")
                assert page.status < 500, (route, role)
                assert is_refused != is_allowed, (route, role)
            else:
                assert method == "POST"
                wrong = tokens["anonymous" if role == "reader" else "reader"]
                given = ["", wrong] if is_allowed else [tokens[role]]
                for token in given:
                    assert visitor.ask(path, method, f"csrf={token}").status == 403, (route, role)
        if route["largest_upload"]:  # each is answered before any of the body is sent
            huge = {"Content_Type": "multipart/form-data; boundary=b", "Content_Length": str(2**40)}
            assert visitors["anonymous"].ask(path, method, **huge).status in (401, 403), route
            huge["Authorization"] = bearers["administrator"]
            assert visitors["administrator"].ask(path, method, **huge).status == 413, route
    assert webarc.rows("user", "audit") == changes


@pytest.mark.engine("sqlite")
def test_headers_and_limits(server):
    visitor = Visitor(server)
    page = visitor.get("/login")
    assert page.headers["Set-Cookie"].endswith("; Path=/; HttpOnly; SameSite=Lax")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    sent = f"csrf={page.tree.one(name='csrf')['value']}&name=reader&password={PASSWORD}"
    assert visitor.ask("/login", "POST", sent, Sec_Fetch_Site="same-site").status == 403
    assert "over 1 MiB" in visitor.ask("/login", "POST", sent + " " * 2**20).text
    assert visitor.ask("/login", "POST", iter([bytes(2**20), b"x"])).status == 413
    for wrong in ("&a=%FF", "&a=%00", "&a" * 10_000):
        assert visitor.ask("/login", "POST", sent + wrong).status == 400
    assert visitor.ask("/login", "POST", sent, Sec_Fetch_Site="same-origin").status == 303
    assert visitor.ask("/logout").headers["Allow"] == "POST"
    assert "nothing at this address" in visitor.get("/nowhere", status=404).text
    assert visitor.get("/api/nowhere/at/all", status=404).json["status"] == 404
    style = visitor.get(page.tree.one("link", rel="stylesheet")["href"])
    assert "immutable" in style.headers["Cache-Control"]
    assert visitor.get("/assets/none.css", status=404)
