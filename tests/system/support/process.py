"""Runs programs so that no exit code and no sanitizer report goes unnoticed."""

import json
import os
import re
import subprocess
import time
from dataclasses import dataclass

# Only a hang takes this long, even under sanitizers on a busy machine.
PATIENCE = 120

SANITIZER_REPORT = re.compile(r"\b\w+Sanitizer\b|: runtime error: ")
INHERITED = (
    "PATH",
    "CMAKE_GENERATOR",
    "TMPDIR",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
    "WEBARC_DATABASE",
)
# In a coverage build, a process adds its counts to shared files as it exits. With these variables
# it keeps quiet instead, as it must where a limit on file size would tear them.
UNCOUNTED = {"GCOV_PREFIX": os.devnull, "GCOV_ERROR_FILE": os.devnull}


@dataclass
class Result:
    """What a program left: `stdout` as bytes, `out` and `err` as text."""

    code: int
    stdout: bytes
    err: str

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def rows(self):
        """The output as JSON objects, one a line."""
        return [json.loads(line) for line in self.stdout.splitlines()]


class Process:
    """A running program. It sees little of the environment: no proxy and no $WEBARC_STORE."""

    def __init__(self, *command, env=None, **options):
        self.command = [str(word) for word in command]
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        added = {name: str(value) for name, value in (env or {}).items()}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.popen = subprocess.Popen(self.command, env=inherited | added, **pipes | options)

    def signal(self, number):
        self.popen.send_signal(number)

    def finish(self, code=0, timeout=PATIENCE):
        """Waits for the end, and checks the exit code unless `code` is None."""
        try:
            stdout, stderr = self.popen.communicate(timeout=timeout)
        finally:
            self.kill()
        err = (stderr or b"").decode(errors="replace")
        result = Result(self.popen.returncode, stdout or b"", err)
        assert not SANITIZER_REPORT.search(err), f"{self.command}\n{err}"
        assert code in (None, result.code), f"{self.command} gave {result.code}, not {code}\n{err}"
        return result

    def kill(self):
        if self.popen.returncode is None:
            self.popen.kill()
            self.popen.communicate()


def run(*command, code=0, timeout=PATIENCE, **options):
    """Runs a program to its end. `env` adds variables; other options are subprocess.Popen's."""
    return Process(*command, **options).finish(code, timeout)


def wait_until(condition):
    """Polls `condition` until it holds."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the awaited condition never held"
        time.sleep(0.02)
