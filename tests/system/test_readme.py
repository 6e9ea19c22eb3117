"""The README's programs, taken from the README itself, and the manual's links."""

import re

import pytest

from support.linking import STRICT
from support.paths import BUILD, SOURCE
from support.process import run
from support.replies import page, reply


def snippet(language):
    readme = (SOURCE / "README.md").read_text()
    (code,) = re.findall(rf"^```{language}\n(.*?)^```$", readme, re.MULTILINE | re.DOTALL)
    return code


def flags_to_use_the_build():
    sanitizers = re.findall(r"WEBARC_SANITIZE:STRING=(.+)", (BUILD / "CMakeCache.txt").read_text())
    library = ["-I", SOURCE / "include", "-L", BUILD, f"-Wl,-rpath,{BUILD}", "-lwebarc"]
    return library + [f"-fsanitize={names}" for names in sanitizers]


@pytest.fixture
def site(serve):
    return serve({"/": page("a.pdf"), "/a.pdf": reply("%PDF-1.7", 200, "application/x-download")})


def test_the_c_program_harvests(tmp_path, site):
    (tmp_path / "main.c").write_text(snippet("c"))
    run("cc", "-std=c99", *STRICT, "main.c", *flags_to_use_the_build(), cwd=tmp_path)
    assert run("./a.out", site.url(), cwd=tmp_path).out.endswith(": 3 captures\n")
    assert site.paths == ["/", "/a.pdf"]


def test_the_python_program_harvests(tmp_path, site):
    (tmp_path / "main.py").write_text(snippet("python"))
    output = run(BUILD / "python/run", "main.py", site.url(), cwd=tmp_path).out
    assert output == f"{site.url('/a.pdf')} 8\n"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each as the file that it names, and its anchor or ""."""
    found = re.findall(r"\]\((?!\w+:)([\w./-]*)(?:#([^)]+))?\)", page.read_text())
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


def test_the_readme_leads_to_every_page_and_no_link_is_broken():
    readme, manual = SOURCE / "README.md", set(SOURCE.glob("docs/*.md"))
    assert manual - {file for file, _ in links(readme)} == set()
    for source in [readme, SOURCE / "examples/README.md", *manual]:
        for file, anchor in links(source):
            assert file.exists(), source
            assert not anchor or anchor in anchors(file), source
