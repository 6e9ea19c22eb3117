"""webarc search and webarc index."""

import pytest

from support.guide import Guide
from support.replies import html


def test_the_journals_articles_are_found_by_other_forms_of_their_words(webarc, ministry):
    webarc.harvest(ministry.journal)
    hits = webarc.rows("search", "ученые сохранения")
    articles = [f"{ministry.journal}2025/{issue}/article.html" for issue in range(1, 5)]
    assert sorted(hit["url"] for hit in hits) == articles
    for hit in hits:
        assert hit["title"] == "Вестник"
        assert "Учёные обсуждают сохранение электронных журналов" in hit["snippet"]
    assert webarc.rows("search", "ученые", "сохранения", "--limit", 2, "--skip", 1) == hits[1:3]
    assert webarc.row("search", "учёный", "--counts")["formats"] == {"html": 4}


@pytest.mark.engine("sqlite")
def test_what_a_person_sees(webarc, serve):
    server = serve({"/": html("<title>Tides</title><p>High \x1b[2Jwater at noon")})
    webarc.harvest(server.url(), name="sea", index="later")
    assert 'lacks 1 snapshot; "webarc index"' in webarc("search", "noon").err
    assert webarc("index").out == "1 capture indexed, 1 new text.\n"
    result = webarc("search", "noon", "--site", "sea")
    assert result.out.startswith(
        f"Tides\n  {server.url()}\n  Tides High [2Jwater at *noon*\n  sea,"
    )
    assert result.err == "1 hit.\n"
    assert webarc("search", "noon", "--where", "format=pdf").err == "Nothing was found.\n"
    assert "By site\n       1  sea\n" in webarc("search", "noon", "--counts").out
    assert '"soon" is no date' in webarc("search", "after:soon", code=2).err


@pytest.mark.engine("sqlite")
def test_a_moved_store_is_indexed_anew(webarc, serve, new_database):
    webarc.harvest(serve({"/": html("<p>luggage")}).url())
    before = webarc.rows("search", "luggage")
    webarc("move", new_database())
    assert not list(webarc.store.glob("search.db*"))
    webarc("index")
    assert webarc.rows("search", "luggage") == before != []


@pytest.mark.engine("sqlite")
def test_the_guide(webarc, serve):
    guide = Guide("search.md", webarc, {"example.org": serve({"/": html("The annual reports")})})
    webarc("config", "set", "delay", 0)
    _, found, *_ = guide.run()
    assert "The *annual* *reports*" in found.out
