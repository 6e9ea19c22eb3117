"""Harvests a site, lists what it got, and reads the start page back.

usage: harvest.py STORE URL
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import webarc


def harvest(store: webarc.Store, url: str) -> webarc.Snapshot:
    """A task lets this thread watch the harvest, and cancel it on Ctrl-C."""
    task = webarc.Task()
    with ThreadPoolExecutor() as threads:
        running = threads.submit(store.harvest, url, depth=1, offsite="none", task=task)
        try:
            while not wait([running], timeout=0.1).done:
                now = task.progress
                print(f"{now.done} captured, {now.waiting} waiting", end="\r", file=sys.stderr)
        except KeyboardInterrupt:
            task.cancel()
    return running.result()


def main(archive: str, url: str) -> None:
    with webarc.Store(archive, create=True) as store:
        for capture in harvest(store, url).captures():
            print(f"{capture.status} {capture.size:8} {capture.url}", flush=True)
        with store.capture(url).open() as body:
            shutil.copyfileobj(body, sys.stdout.buffer)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
