"""Runs the commands of a guide in docs/, so that what it tells people to type keeps working."""

import itertools
import re
import shlex
import textwrap
from urllib.parse import urlsplit

from support.paths import BUILD, SOURCE
from support.process import run

INDENTED_BLOCK = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")
PROGRAM = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Guide:
    """docs/NAME, for the `webarc` fixture. Commands run in the folder that holds its store.

    `hosts` maps each example host to the Server that stands in for it, or to other text. A command
    whose argument is a URL of any other host fails the test, and is not run.
    """

    def __init__(self, name, webarc, hosts=None):
        self.text = (SOURCE / "docs" / name).read_text()
        self.webarc = webarc
        self.hosts = dict(hosts or {})
        self.folder = webarc.store.parent

    def section(self, heading=None):
        """The text from a heading to the next one; all the guide for None."""
        if heading is None:
            return self.text
        pattern = rf"^#+ {re.escape(heading)}(\n.*?)(?=^#+ |\Z)"
        (text,) = re.findall(pattern, self.text, re.MULTILINE | re.DOTALL)
        return text

    def blocks(self, heading=None):
        """The indented blocks, such as a file to write, with the hosts replaced."""
        found = INDENTED_BLOCK.findall(self.section(heading))
        return [self.localise(textwrap.dedent(block)) for block in found]

    def save(self, name, heading):
        """Writes a section's first block to a file, as the guide tells its reader to."""
        (self.folder / name).write_text(self.blocks(heading)[0])

    def commands(self, heading=None):
        """The arguments of each `webarc` command. Quotes, comments and a last `\\` are as in sh."""
        lines = "".join(self.blocks(heading)).replace("\\\n", " ").splitlines()
        return [
            shlex.split(line, comments=True)[1:] for line in lines if line.startswith("webarc ")
        ]

    def run(self, heading=None, codes=(), **options):
        """Runs the commands in order, and gives their Results. `options` are a Process's.

        `codes` are the first commands' exit codes; the rest must be 0. A command may end in
        `> FILE`.
        """
        commands = self.commands(heading)
        assert commands, f"there is no command under {heading}"
        expected = itertools.chain(codes, itertools.repeat(0))
        return [self._run(words, next(expected), options) for words in commands]

    def run_program(self):
        """Runs the guide's one Python program, and gives its Result."""
        (program,) = map(self.localise, PROGRAM.findall(self.text))
        self._check_hosts(re.findall(r'\w+://[^")]+', program))
        (self.folder / "guide.py").write_text(program)
        return run(BUILD / "python/run", "guide.py", cwd=self.folder)

    def localise(self, text):
        """`text` with each example host replaced. A server brings its own scheme and port."""
        for host, stand_in in self.hosts.items():
            is_text = isinstance(stand_in, str)
            scheme = "" if is_text else "(?:https?://)?"
            pattern = rf"(?<![\w.@-]){scheme}{re.escape(host)}(?![\w-]|\.\w)"
            text = re.sub(pattern, stand_in if is_text else stand_in.url(""), text)
        return text

    def _check_hosts(self, urls):
        for host in (urlsplit(url).hostname for url in urls if url != self.webarc.database):
            is_local = host.startswith("127.") or host.endswith(".localhost")
            assert is_local or host in self.hosts.values(), f"nothing stands in for {host}"

    def _run(self, words, code, options):
        self._check_hosts(word for word in words if re.match(r"\w+://", word))
        is_saved = words[-2:-1] == [">"]
        arguments = words[:-2] if is_saved else words
        result = self.webarc(*arguments, code=code, **{"cwd": self.folder} | options)
        if is_saved:
            (self.folder / words[-1]).write_bytes(result.stdout)
        return result
