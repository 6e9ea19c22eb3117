"""The methods of `Store` for users, and for whom it acts as."""

from datetime import date
from typing import Any

from webarc import _encode
from webarc._calls import Function, check, own_text
from webarc._native import ffi, lib
from webarc._store.mixin import Mixin
from webarc._types.cursor import Cursor
from webarc._types.times import last_moment
from webarc._types.user import AuditEntry, Role, Token, User

ANONYMOUS = ffi.NULL, lib.WEBARC_ROLE_ANONYMOUS


class Accounts(Mixin):
    """The actor is the whole object's, in all threads. After a failed change it is anonymous."""

    #: As webarc_store_act_as takes it, for the C handles of long calls.
    _actor: tuple[Any, int] = ffi.NULL, lib.WEBARC_ROLE_ADMINISTRATOR

    def act_as(self, name: str | None, role: Role | str | None = None) -> None:
        """Acts as the store's user `name`; with a `role`, as any user; and with None, anonymously.

        `act_as(None, "administrator")` returns to what a new Store is.
        """

        def become(store: Any) -> None:
            self._become(store, ANONYMOUS)
            usual = lib.WEBARC_ROLE_ANONYMOUS if name is None else lib.WEBARC_ROLE_NONE
            code = usual if role is None else _encode.member(Role, role, "role")
            self._become(store, (_encode.text_or_null(name, "name"), code))

        self._whole._handle.use(become)

    def log_in(self, name: str, password: str) -> User:
        """Checks a password, and acts as that user. Raises DeniedError."""
        return self._log_in(lib.webarc_user_log_in, name=name, password=password)

    def log_in_with_token(self, secret: str) -> User:
        """Acts as the user whose token has that secret. Raises DeniedError."""
        return self._log_in(lib.webarc_token_log_in, secret=secret)

    def begin_session(self, name: str, password: str, *, client: str | None = None) -> str:
        """As `log_in`, for a server: returns the secret of a session, which expires.

        `client` says where the attempt comes from. Raises BusyError after too many failures.
        """
        how = (
            _name(name),
            _encode.text(password, "password"),
            _encode.text_or_null(client, "client"),
        )

        def begin(store: Any) -> str:
            self._become(store, ANONYMOUS)
            return own_text(lib.webarc_session_begin, store, *how)

        secret = self._whole._handle.use(begin)
        self.log_in_with_session(secret)
        return secret

    def log_in_with_session(self, secret: str) -> User:
        """Acts as the user of the session that has this secret. Raises DeniedError."""
        return self._log_in(lib.webarc_session_log_in, secret=secret)

    def end_session(self, secret: str, /) -> None:
        """Ends the session that has this secret, if there is one."""
        self._whole._do(lib.webarc_session_end, _encode.text(secret, "secret"))

    def user(self, name: str, /) -> User:
        """The user of this name. Raises NotFoundError."""
        return self._whole._row(User, lib.webarc_user_find, _name(name))

    def users(self, **query: Any) -> Cursor[User]:
        """`query` for users."""
        return self._whole.query(User, **query)

    def add_user(self, name: str, role: Role | str) -> User:
        """Adds a user, who has no password yet."""
        what = _name(name), _encode.member(Role, role, "role")
        return self._whole._row(User, lib.webarc_user_add, *what)

    def set_role(self, name: str, role: Role | str) -> None:
        """Changes a user's role."""
        self._whole._do(lib.webarc_user_set_role, _name(name), _encode.member(Role, role, "role"))

    def set_password(self, name: str, password: str | None) -> None:
        """Sets a password of at least 8 characters, or with None removes it."""
        secret = _encode.text_or_null(password, "password")
        self._whole._do(lib.webarc_user_set_password, _name(name), secret)

    def set_disabled(self, name: str, disabled: bool = True) -> None:
        """Keeps a user from logging in, or lets them again."""
        self._whole._do(lib.webarc_user_set_disabled, _name(name), bool(disabled))

    def add_token(
        self, name: str, *, label: str | None = None, until: date | str | None = None
    ) -> str:
        """Makes an API token for a user, and returns its secret, which the store does not keep."""
        how = _name(name), _encode.text_or_null(label, "label"), last_moment(until, "until")
        return self._whole._handle.use(lambda store: own_text(lib.webarc_token_add, store, *how))

    def revoke_token(self, token_id: str, /) -> None:
        """Revokes a token, by its id or its secret."""
        self._whole._do(lib.webarc_token_revoke, _encode.text(token_id, "token_id"))

    def tokens(self, **query: Any) -> Cursor[Token]:
        """`query` for API tokens."""
        return self._whole.query(Token, **query)

    def audit(self, **query: Any) -> Cursor[AuditEntry]:
        """`query` for the audit log."""
        return self._whole.query(AuditEntry, **query)

    def _become(self, store: Any, actor: tuple[Any, int]) -> None:
        check(lib.webarc_store_act_as(store, *actor))
        self._actor = actor

    def _log_in(self, function: Function, **proof: str) -> User:
        def log_in(store: Any) -> User:
            self._become(store, ANONYMOUS)
            texts = [_encode.text(value, name) for name, value in proof.items()]
            user = User._take(self._whole, function, store, *texts)
            self._actor = _name(user.name), _encode.member(Role, user.role, "role")
            return user

        return self._whole._handle.use(log_in)


def _name(name: str) -> bytes:
    return _encode.text(name, "name")
