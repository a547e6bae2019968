"""Who is at the screen: signing in, sessions, and the second PIN that some commands need."""

import threading
from collections.abc import Callable, Iterable, Mapping

from flask import Flask, Response, after_this_request, request
from msgspec import Struct

from controller.devices.faults import Fault
from controller.floor.commands import BuyIn, CashOut, EnrolStaff
from controller.floor.pins import LockedOut, PinBook
from controller.floor.rules import needs_witness
from controller.floor.state import Role
from controller.refusal import Forbidden, Refused
from controller.runtime.upkeep import record
from controller.table.messages import Command
from controller.table.rules import needs_supervisor
from controller.table.table import Table
from dealer_ui.web.origins import OriginGuard, is_local
from dealer_ui.web.replies import (
    Described,
    Empty,
    Problem,
    Routes,
    json_response,
    read_json,
)
from dealer_ui.web.sessions import Sessions

_APPROVE = "A supervisor must approve this."
_SECOND = "A second person must sign this."
_SUSPENDED = "{} is locked out: a supervisor must sign."


class Signature(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a sign-in, and the `approval` beside a command."""

    name: str
    pin: str


class Signed(Struct, kw_only=True, forbid_unknown_fields=True):
    """A request that may need a second person's PIN."""

    approval: Signature | None = None


class SignedIn(Struct):
    name: str
    role: Role


class Unapproved(Problem):
    """`approvers` may give the signature that is missing."""

    approvers: list[str]


class NotSignedIn(Forbidden):
    def __init__(self) -> None:
        super().__init__("Sign in first.")


class ApprovalNeeded(Forbidden):
    def __init__(self, message: str, approvers: list[str]) -> None:
        super().__init__(message)
        self.approvers = approvers


class Auth:
    """`shown_pins` are the demo's, for its sign-in screen. A live table has none."""

    def __init__(
        self,
        table: Table,
        pins: PinBook,
        *,
        hosts: Iterable[str] = (),
        shown_pins: Mapping[str, str] | None = None,
    ) -> None:
        if shown_pins and not table.state.simulated:
            raise Refused("A live table never shows a PIN.")
        self.pins = pins
        self.shown_pins = dict(shown_pins or {})
        self._table = table
        self._guard = OriginGuard(hosts)
        # Browsers share cookies between ports, and one machine may run several demos.
        self._cookie = f"jumpbar-{table.state.table_id}"
        self._lock = threading.Lock()
        self._sessions = Sessions()  # none ends by time, so none ends in mid round
        self._staff = table.state.floor.staff

    def install(self, app: Flask) -> None:
        app.before_request(self._guard)
        app.register_blueprint(_blueprint(self))
        app.register_error_handler(NotSignedIn, lambda it: json_response(Problem(str(it)), 401))
        app.register_error_handler(
            ApprovalNeeded, lambda it: json_response(Unapproved(str(it), it.approvers), 403)
        )

    def who(self) -> str | None:
        """The person whose session this request is in."""
        self._drop_the_retired()
        session = self._sessions.get(self._token())
        return session.name if session else None

    def actor(self) -> str:
        """Ask this before reading the request's body, so that a stranger learns nothing."""
        name = self.who()
        if name is None:
            raise NotSignedIn
        return name

    def check_signed_in(self) -> None:
        self.actor()

    def check_may_recall(self) -> None:
        """Where damage has lost the roster nobody can sign in, so the table's own screen may."""
        halt = self._table.halt
        damaged = halt is not None and halt.fault is Fault.JOURNAL_DAMAGED
        if not (damaged and not self._table.state.floor.staff and is_local()):
            self.actor()

    def witness(self, command: Command, approval: Signature | None) -> str | None:
        """The second person, once their PIN is checked. The table judges their role again."""
        signer = self._signer(command, approval)
        return None if signer and signer == self.actor() else signer

    def _signer(self, command: Command, approval: Signature | None) -> str | None:
        supervised = needs_supervisor(self._table.state, command)
        guarded = supervised or isinstance(command, BuyIn | CashOut)
        if not (approval or guarded or command.witnessed):
            return None
        if _makes_supervisor(command):
            return self.signed_now(approval)
        actor, floor = self.actor(), self._table.state.floor
        if needs_witness(floor, command):
            self._check_not_suspended(actor)
        elif guarded and self._is_suspended(actor):
            return self._supervisor_by_pin(approval, _SUSPENDED.format(actor))
        if supervised and not floor.is_supervisor(actor):
            return self._supervisor_by_pin(approval, _APPROVE)
        if needs_witness(floor, command):
            return self._by_pin(approval, _SECOND, lambda it: it != actor)
        return self._by_pin(approval, _SECOND, lambda _: True) if approval else None

    def needs_pin(self, command: Command) -> bool:
        """Raises Forbidden where no PIN would do."""
        try:
            self._signer(command, None)
        except ApprovalNeeded:
            return True
        return False

    def supervisor(self, approval: Signature | None = None) -> str:
        """The supervisor who is signed in, or else the one whose PIN this is."""
        actor = self.actor()
        if self._supervises(actor):
            return actor
        why = _SUSPENDED.format(actor) if self._is_suspended(actor) else _APPROVE
        return self._supervisor_by_pin(approval, why)

    def signed_now(self, approval: Signature | None) -> str:
        """The supervisor whose PIN this is. Being signed in is not enough."""
        self.actor()
        return self._supervisor_by_pin(approval, "A supervisor must sign this.")

    def _supervises(self, name: str) -> bool:
        return self._table.state.floor.is_supervisor(name) and not self._is_suspended(name)

    def _is_suspended(self, name: str) -> bool:
        """Whoever is at this session may be the guesser. They can deal, and nothing more."""
        return self.pins.is_locked_out(name)

    def _check_not_suspended(self, name: str) -> None:
        if self._is_suspended(name):
            raise LockedOut(f"{name} is locked out, and must sign in again to sign anything.")

    def _supervisor_by_pin(self, approval: Signature | None, why: str) -> str:
        return self._by_pin(approval, why, self._table.state.floor.is_supervisor)

    def _by_pin(self, approval: Signature | None, why: str, may: Callable[[str], bool]) -> str:
        floor = self._table.state.floor
        approvers = [name for name in floor.staff if may(name)]
        name = floor.find(approval.name) if approval else None
        if approval is None or name is None or name not in approvers:
            raise ApprovalNeeded(why, approvers)
        self._check_pin(name, approval.pin)
        return name

    def _check_pin(self, name: str, pin: str) -> None:
        was_locked_out = self._is_suspended(name)
        try:
            self.pins.check(name, pin)
        except LockedOut:
            if not was_locked_out:
                record(self._table, f"{name} was locked out, after too many wrong PINs.")
            raise

    def sign_in(self, signature: Signature) -> SignedIn:
        name = self._table.state.floor.find(signature.name)
        if name is None:
            raise Forbidden("That name is not on the roster.")
        self._check_pin(name, signature.pin)
        return self.open_session(name)

    def open_session(self, name: str) -> SignedIn:
        self.sign_out()
        token = self._sessions.open(name)

        @after_this_request
        def set_cookie(response: Response) -> Response:
            response.set_cookie(self._cookie, token, httponly=True, samesite="Strict")
            return response

        return SignedIn(name, self._table.state.floor.staff[name])

    def sign_out(self) -> None:
        self._drop_the_retired()
        self._sessions.close(self._token())

    def change_pin(self, name: str, pin: str) -> None:
        """Whoever knew the old PIN is signed out, except at the screen that changes it."""
        self.pins.set(name, pin)
        self.shown_pins.pop(name, None)
        self._sessions.close_all_of(name, but=self._token())

    def _token(self) -> str:
        return request.cookies.get(self._cookie, "")

    def _drop_the_retired(self) -> None:
        """Their PIN goes too: a name that is enrolled again may be somebody else's."""
        with self._lock:
            staff = self._table.state.floor.staff
            if staff is self._staff:
                return
            retired, self._staff = self._staff.keys() - staff.keys(), staff
            for name in retired:
                self._sessions.close_all_of(name)
                self.pins.forget(name)


def _makes_supervisor(command: Command) -> bool:
    """This would outlast the session, so a screen that was left signed in must not be enough."""
    return isinstance(command, EnrolStaff) and command.role is Role.SUPERVISOR


def _blueprint(auth: Auth) -> Routes:
    routes = Routes("session", __name__)

    @Described(
        "Sign in",
        "The name and role, and the cookie that commands need.",
        {403: "The PIN is wrong, or the name is locked out."},
        Signature,
    )
    @routes.post("/api/v1/session")
    def sign_in() -> SignedIn:
        return auth.sign_in(read_json(Signature))

    @routes.post("/floor/sign-out")
    def sign_out() -> Empty:
        auth.sign_out()
        return Empty()

    return routes
