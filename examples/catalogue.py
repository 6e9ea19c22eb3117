"""Publishes the records of a file, which may be oai_dc XML, JSON, CSV or XLSX, and prints the whole
catalogue as MARCXML.

usage: catalogue.py STORE FILE
"""

import sys

import webarc


def main(archive: str, path: str) -> None:
    with webarc.Store(archive, create=True) as store:
        store.import_records(path, publish=True)
        sys.stdout.writelines(store.export_records(webarc.DumpFormat.MARCXML))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
