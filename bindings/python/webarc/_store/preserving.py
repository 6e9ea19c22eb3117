"""The methods of `Store` that keep it safe."""

from webarc import _encode
from webarc._long_call import LongCall, OnProgress
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin
from webarc._types.task import Task
from webarc._types.verify import OnProblem, Problem, find_problems


class Preserving(Mixin):
    """Each of these gives the problems that it met, and `on_problem` gets each as it is found.

    Callbacks behave as in `harvest`.
    """

    def verify(
        self,
        *,
        slice: bool = False,
        repair_from: _encode.AnyPath | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_problem: OnProblem | None = None,
    ) -> list[Problem]:
        """Checks every WARC record, every row and the database. A sound store gives no problems.

        With `slice` it checks only as much as the setting `verify-slice` says. Damaged files
        are replaced from the backup `repair_from`, and a last problem says if each was `repaired`.
        """
        store = self._whole
        call = LongCall(store._handle, task, on_progress)
        flags = lib.WEBARC_VERIFY_SLICE if slice else 0
        backup = ffi.NULL if repair_from is None else _encode.path(repair_from, "repair_from")
        with store._connect() as it:
            return find_problems(call, on_problem, lib.webarc_store_verify, it, backup, flags)

    def backup(
        self,
        folder: _encode.AnyPath,
        /,
        *,
        check: bool = False,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_problem: OnProblem | None = None,
    ) -> list[Problem]:
        """Makes a backup, or brings one up to date. The problems are the store's damaged files.

        With `check` it also reads the copies that are there, and renews damaged ones.
        """
        store = self._whole
        call = LongCall(store._handle, task, on_progress)
        how = _encode.path(folder, "folder"), lib.WEBARC_BACKUP_CHECK if check else 0
        with store._connect() as it:
            return find_problems(call, on_problem, lib.webarc_store_backup, it, *how)

    def reindex(
        self,
        *,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_problem: OnProblem | None = None,
    ) -> list[Problem]:
        """Rebuilds sites, snapshots and captures from the files. The problems are damaged records.

        Open a store that has lost its database with `recover`.
        """
        store = self._whole
        call = LongCall(store._handle, task, on_progress)
        with store._connect() as it:
            return find_problems(call, on_problem, lib.webarc_store_reindex, it)

    @staticmethod
    def restore(
        path: _encode.AnyPath,
        backup: _encode.AnyPath,
        *,
        database: str | None = None,
        task: Task | None = None,
        on_progress: OnProgress | None = None,
        on_problem: OnProblem | None = None,
    ) -> list[Problem]:
        """Makes a store at `path` from a backup. The problems are the backup's damaged copies."""
        call = LongCall(None, task, on_progress)
        where = _encode.path(path, "path"), _encode.text_or_null(database, "database")
        source = _encode.path(backup, "backup")
        return find_problems(call, on_problem, lib.webarc_store_restore, *where, source)
