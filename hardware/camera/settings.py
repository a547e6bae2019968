"""The cameras' settings. Most commands read them, so nothing here loads OpenCV."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from controller.refusal import Refused
from controller.settings import Setting
from vision.chips.mount import BetMount

THROW_TIMEOUT_S = 30.0

Width = Annotated[int, Meta(ge=160, le=3840), Setting("Width", "The picture's width")]
Height = Annotated[int, Meta(ge=120, le=2160), Setting("Height", "The picture's height")]
FileName = Annotated[str, Meta(min_length=1)]
RigFile = Annotated[FileName, Setting("Rig", "Written by calibration, and used if it exists")]

RIBBON = re.compile(r"ribbon(?::([0-9]))?", re.IGNORECASE)
_STREAM = re.compile(r"(rtsp|https?)://[^\s\0]+", re.IGNORECASE)


def is_stream(source: int | str) -> bool:
    return bool(_STREAM.fullmatch(str(source)))


def without_secrets(address: str) -> str:
    """Of a stream, only its host: cameras take a password in the path and the query too."""
    scheme, is_url, rest = address.partition("://")
    if is_url and re.search("[/?#].*@", rest):
        return f"{scheme}://…"  # either side of that @ may be part of a password
    host = re.match(r"(\[[\w:.]*\]|[\w.-]*)(:\d+(?=$|[/?]))?", rest.rpartition("@")[2])
    return f"{scheme}://{host[0]}" if is_url and host else address


def check_source(source: int | str) -> int | str:
    """The refusal does not repeat it, since it may hold a password."""
    if ":/" in str(source)[2:] and not is_stream(source) and not str(source).startswith("webcam:"):
        raise Refused("A stream's address starts with rtsp:// or http://, and has no spaces.")
    return source


def canonical(source: int | str) -> str:
    """The same for each way of writing one camera."""
    text = str(source)
    if ribbon := RIBBON.fullmatch(text):
        return f"ribbon:{ribbon[1] or 0}"
    return f"/dev/video{int(text)}" if text.isdecimal() else re.sub("://[^/?#]*@", "://", text)


class SourceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    source: Annotated[
        Annotated[int, Meta(ge=0, le=255)] | FileName,
        Setting(
            "Source",
            'A webcam\'s number or path, "ribbon", "ribbon:1", or a stream\'s URL',
            check=check_source,
        ),
    ] = 0
    width_px: Width = 1280
    height_px: Height = 720
    focus_mm: Annotated[
        Annotated[int, Meta(ge=50, le=5000)] | None,
        Setting("Focus", "From a ribbon camera's lens; left out, it focuses itself", example=400),
    ] = None

    @property
    def is_recording(self) -> bool:
        source = str(self.source)
        is_webcam = source.isdecimal() or source.startswith(("/dev/", "webcam:"))
        return not (is_webcam or is_stream(source) or RIBBON.fullmatch(source))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({without_secrets(str(self.source))!r})"


class CameraSettings(SourceSettings, frozen=True):
    """Of the camera over the dice tray."""

    throw_timeout_s: Annotated[
        float, Meta(ge=2, le=600), Setting("Time-out", "How long a throw by hand is waited for")
    ] = THROW_TIMEOUT_S
    rig: RigFile = "rig.json"


class BoardCameraSettings(SourceSettings, frozen=True):
    """Of the camera over a backgammon board."""

    width_px: Width = 1920
    height_px: Height = 1080
    rig: RigFile = "board.json"
    stream: Annotated[
        bool, Setting("Stream", "Give its picture to the overlay, which needs no PIN")
    ] = False
    silent: Annotated[
        bool, Setting("Silent", "Asks nothing during play, and keeps each sitting for review")
    ] = False
    die_on_checker: Annotated[
        bool,
        Setting("Die on a checker", "One that lies flat there counts, and is not thrown again"),
    ] = False


class BetCameraSettings(SourceSettings, frozen=True):
    """Of the camera over the betting spots. A felt with marks needs none of its measures."""

    width_px: Width = 3840
    height_px: Height = 2160
    rig: RigFile = "bets.json"
    height_mm: Annotated[
        int, Meta(ge=100, le=2000), Setting("Height", "Of the lens, above a felt without marks")
    ] = round(BetMount.height_mm)
    reach_mm: Annotated[
        int, Meta(ge=200, le=3000), Setting("Reach", "From under the lens to the middle spot")
    ] = round(BetMount.reach_mm)
    view_degrees: Annotated[
        int, Meta(ge=30, le=140), Setting("View", "The lens's angle across the picture")
    ] = round(BetMount.view_degrees)
