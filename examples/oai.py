"""Answers one OAI-PMH request, as a CGI program does: the status and the headers, and then the
body. SRU, CDX and replay differ only in the protocol's name.

usage: oai.py STORE '?verb=ListRecords&metadataPrefix=oai_dc'
"""

import shutil
import sys

import webarc


def main(archive: str, query: str) -> None:
    with webarc.Store(archive) as store:
        response = store.answer(webarc.Protocol.OAI, webarc.Request("http://localhost/oai", query))
    print("Status:", response.head.status)
    for name, value in response.head.headers.pairs():
        print(f"{name}: {value}")
    print(flush=True)
    with response.body as body:
        shutil.copyfileobj(body, sys.stdout.buffer)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
