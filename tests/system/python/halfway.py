"""A harvest that stands still halfway, with its lease held and its file open."""

import webarc
from support.replies import Gate, after, html, reply

START = b"The start page. <a href=late></a>"


def harvest_around(store, serve, action):
    """Calls `action` with a second handle, once the start page of the site "docs" is committed.

    Gives the captures in the order of their file. The last one came after the action.
    """
    gate = Gate()
    site = serve({"/": html(START), "/late": after(gate, reply("late"))})

    def on_capture(capture):
        if capture.url == site.url():
            try:
                with webarc.Store(store.path) as other:
                    action(other)
            finally:
                gate.open()

    snapshot = store.harvest(site.url(), name="docs", on_capture=on_capture)
    return list(snapshot.captures(sort="offset"))
