"""Describes a journal in Dublin Core, warns of what may be wrong, and prints the record as oai_dc
XML. It needs no store.

usage: record.py TITLE ISSN
"""

import sys

import webarc


def main(title: str, issn: str) -> None:
    record = webarc.Record(title=title)
    record.add("type", "journal", language="en")
    record.add("identifier", issn, scheme="ISSN")
    for warning in record.check():
        print(warning, file=sys.stderr)
    print(record.write(webarc.RecordFormat.OAI_DC))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
