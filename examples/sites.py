"""Adds the sites of a spreadsheet to a collection, and harvests those that are due. Run it again
whenever the spreadsheet changes, or from cron.

usage: sites.py STORE FILE COLLECTION
"""

import sys

import webarc


def tell_of_row(entry: webarc.ImportEntry) -> None:
    if entry.effect == webarc.ImportEffect.ADDED:
        print("added", entry.site)
    elif entry.effect == webarc.ImportEffect.SKIPPED:
        print(f"line {entry.line}: {entry.detail}", file=sys.stderr)


def main(archive: str, path: str, collection: str) -> None:
    with webarc.Store(archive, create=True) as store:
        store.import_sites(path, collection=collection, on_entry=tell_of_row)
        store.run(once=True, jobs=8, collection=collection)
        for site in store.sites(collections=collection, sort="name"):
            print(f"{site.name}: {site.snapshots} snapshots")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
