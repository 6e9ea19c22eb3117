"""A site whose start page lists files, and small files to put on it."""

import io
import random
import textwrap
import zipfile

from support.replies import Reply, html, reply

WORDS = ["act", "annual", "archive", "budget", "council", "county"]
WORDS += ["fund", "law", "museum", "plan", "public", "report"]
OFFICE = "http://schemas.openxmlformats.org"


def prose(seed, count=120):
    return " ".join(random.Random(seed).choices(WORDS, k=count))


def pdf(text: str, title: str = "", stamp: str = "2025") -> bytes:
    """A page of text. `stamp` changes the bytes and nothing else."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 80)]
    content = "BT /F 9 Tf 12 TL 30 800 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
    parts = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 1/Kids[3 0 R]>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 840]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        f"<</Title({title})/ModDate(D:{stamp})>>",
    ]
    body, offsets = "%PDF-1.4\n", ""
    for number, part in enumerate(parts, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj{part}endobj\n"
    trailer = f"trailer<</Size 6/Root 1 0 R/Info 5 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 6\n0000000000 65535 f \n{offsets}{trailer}".encode()


def docx(text, stamp=2025):
    space = f"{OFFICE}/wordprocessingml/2006/main"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types"/>',
        "word/document.xml": f'<document xmlns="{space}"><body><p><r><t>{text}</t></r></p></body>'
        "</document>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name, (stamp, 1, 1, 0, 0, 0)), content)
    return packed.getvalue()


def shelf(files):
    """Routes for files by name. Each is bytes or a Reply, alone or after the text of its link."""
    routes, links = {}, ""
    for name, entry in files.items():
        text, file = entry if isinstance(entry, tuple) else (f"About {name[0]}-things", entry)
        routes[f"/{name}"] = file if isinstance(file, Reply) else reply(file)
        links += f'<li><a href="{name}">{text}</a>'
    return {"/": html(f"<!doctype html><h1>Publications</h1><ul>{links}</ul>"), **routes}
