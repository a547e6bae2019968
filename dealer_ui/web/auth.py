"""Who is at the screen: signing in, sessions, and the second PIN that some commands need."""

import threading
from collections.abc import Callable, Iterable, Mapping

from flask import Flask, Response, jsonify, request
from msgspec import Struct

from controller.floor.pins import LockedOut, PinBook
from controller.floor.rules import needs_witness
from controller.refusal import Forbidden, Refused
from controller.table.messages import Command
from controller.table.rules import needs_supervisor
from controller.table.table import Table
from dealer_ui.web.origins import OriginGuard
from dealer_ui.web.replies import read_json
from dealer_ui.web.sessions import Sessions

_APPROVE = "A supervisor must approve this."
_SECOND = "A second person must sign this."
_SUSPENDED = "{} is locked out: a supervisor must sign."


class Signature(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a sign-in, and the `approval` beside a command."""

    name: str
    pin: str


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
        app.add_url_rule("/api/v1/session", view_func=self.sign_in, methods=["POST"])
        app.add_url_rule("/floor/sign-out", view_func=self.sign_out, methods=["POST"])
        app.register_error_handler(NotSignedIn, lambda error: ({"error": str(error)}, 401))
        app.register_error_handler(
            ApprovalNeeded, lambda error: ({"error": str(error), "approvers": error.approvers}, 403)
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

    def check_may_recall(self) -> None:
        """Anyone may while play is halted: a damaged journal may have lost the roster."""
        if self._table.halt is None:
            self.actor()

    def witness(self, command: Command, approval: Signature | None) -> str | None:
        """The second person, once their PIN is checked. The table judges their role again."""
        signer = self._signer(command, approval)
        return None if signer and signer == self.actor() else signer

    def _signer(self, command: Command, approval: Signature | None) -> str | None:
        supervised = needs_supervisor(self._table.state, command)
        if not (approval or supervised or command.witnessed):
            return None
        actor, floor = self.actor(), self._table.state.floor
        if needs_witness(floor, command):
            self._check_not_suspended(actor)
        elif supervised and self._is_suspended(actor):
            return self._supervisor_by_pin(approval, _SUSPENDED.format(actor))
        if supervised and not floor.is_supervisor(actor):
            return self._supervisor_by_pin(approval, _APPROVE)
        if needs_witness(floor, command):
            return self._by_pin(approval, _SECOND, lambda it: it != actor)
        return self._by_pin(approval, _SECOND, lambda _: True) if approval else None

    def needs_pin(self, command: Command) -> bool:
        """Raises Forbidden where no PIN would do."""
        if needs_witness(self._table.state.floor, command):
            self._check_not_suspended(self.actor())
            return True
        return needs_supervisor(self._table.state, command) and not self._supervises(self.actor())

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
        self.pins.check(name, approval.pin)
        return name

    def sign_in(self) -> Response:
        signature = read_json(Signature)
        name = self._table.state.floor.find(signature.name)
        if name is None:
            raise Forbidden("That name is not on the roster.")
        self.pins.check(name, signature.pin)
        return self.open_session(name)

    def open_session(self, name: str) -> Response:
        self.sign_out()
        response = jsonify(name=name, role=self._table.state.floor.staff.get(name))
        token = self._sessions.open(name)
        response.set_cookie(self._cookie, token, httponly=True, samesite="Strict")
        return response

    def sign_out(self) -> Response:
        self._drop_the_retired()
        self._sessions.close(self._token())
        return jsonify({})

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
