"""Journals, from Python."""

import pytest

import webarc
from support.replies import html, page


def test_a_journal_is_read_and_corrected(tmp_path, serve):
    issues = {f"/no{number}.html": html(f"Issue {number}") for number in (1, 3, 4)}
    site = serve({"/": page("no1.html", "no3.html")} | issues)
    with webarc.Store(tmp_path / "journals", create=True) as store:
        name = store.harvest(site.url(), preset="journal", delay=0).site
        serial = store.serial(name)
        assert (serial.holdings, serial.gaps, serial.next) == (("1", "3", "4"), ("2",), "5")
        assert serial.source is webarc.PatternSource.LINKS
        assert [issue.number for issue in store.issues(probed=True)] == [4]
        assert store.set_serial_pattern(name, "/other/{n}").holdings == ()
        assert list(store.serials(source="curator")) == [store.serial(name)]
        assert store.set_serial_pattern(name, None).issues == 3
        with pytest.raises(webarc.InvalidError):
            store.set_serial_pattern(name, "/other/")
