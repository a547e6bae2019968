"""Take-home links. Each is signed for one sitting and one expiry, so none has to be stored."""

import base64
import hmac
import re
import secrets
import threading
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from werkzeug.exceptions import Gone, NotFound

from controller.files.disk import replace_durably
from controller.records.backup import LINK_KEY_FILE
from controller.refusal import Refused

LIFETIME = timedelta(days=7)
NO_SUCH_LINK = "This link is not one of this table's. Scan the code again, or ask for a new one."

_KEY_BYTES = 32
_SIGNATURE_BYTES = 15
_HOUR_S = 3600
_TOKEN = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,6})-([\w-]{20})", re.ASCII)
_making_key = threading.Lock()


class TakeHomeLink(NamedTuple):
    sitting: int
    last_hour: int  # since 1970
    signature: str

    @property
    def token(self) -> str:
        return "-".join(map(str, self))

    @property
    def expires(self) -> datetime:
        return datetime.fromtimestamp(_HOUR_S * (self.last_hour + 1)).astimezone()


def parse_link(token: str) -> TakeHomeLink:
    if found := _TOKEN.fullmatch(token):
        return TakeHomeLink(int(found[1]), int(found[2]), found[3])
    raise NotFound(NO_SUCH_LINK)


class Links:
    """`opening` is the hash of a sitting's first row: after a restore, a number can come again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LINK_KEY_FILE

    def make(self, sitting: int, opening: str, now: datetime) -> TakeHomeLink:
        with _making_key:
            key = self._key() or self._new_key()
        last_hour = int((now + LIFETIME).timestamp()) // _HOUR_S
        return TakeHomeLink(sitting, last_hour, _sign(key, opening, last_hour))

    def check(self, link: TakeHomeLink, opening: str, now: datetime) -> None:
        key = self._key()
        if not (key and hmac.compare_digest(link.signature, _sign(key, opening, link.last_hour))):
            raise NotFound(NO_SUCH_LINK)
        if now >= link.expires:
            raise Gone("This link has expired. The table can show a new one, under Score sheets.")

    def _key(self) -> bytes | None:
        try:
            key = self._path.read_bytes()
        except OSError:
            return None
        return key if len(key) == _KEY_BYTES else None

    def _new_key(self) -> bytes:
        key = secrets.token_bytes(_KEY_BYTES)
        try:
            replace_durably(self._path, key, 0o600)
        except OSError as error:
            raise Refused(f"{LINK_KEY_FILE} cannot be written: {error.strerror}.") from error
        return key


def _sign(key: bytes, opening: str, last_hour: int) -> str:
    digest = hmac.digest(key, f"{opening} {last_hour}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:_SIGNATURE_BYTES]).decode()
