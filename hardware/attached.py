"""The cameras and serial ports that are plugged in, each by a name that outlasts a restart."""

import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from controller.devices.ports import Clock
from hardware.camera.ribbon import ribbon_models
from hardware.camera.settings import canonical
from hardware.camera.sources import webcams

DEV, VIDEO_NODES = Path("/dev"), Path("/sys/class/video4linux")


class Attached(NamedTuple):
    name: str
    address: str
    """As a setting gives it."""

    number: int | None = None

    def answers_to(self, address: int | str) -> bool:
        """A setting may name it by its number, or by another link."""
        names = canonical(self.address), canonical(address)
        mine, asked = (os.path.realpath(it) if it.startswith("/") else it for it in names)
        return mine == asked or str(address) == str(self.number)


def cameras(clock: Clock) -> list[Attached]:
    ribbons = enumerate(ribbon_models(clock))
    found = [Attached(f"Ribbon {at} ({model})", f"ribbon:{at}") for at, model in ribbons]
    for address, it in sorted(webcams().items()):
        node = Path(it.path or "")
        if node.parent == DEV:
            # A Pi's codecs and its ribbons' receivers have nodes too, and give no pictures.
            if it.vid is None and "platform" in (VIDEO_NODES / node.name).resolve().parts:
                continue
            # By its socket, since like webcams share a by-id name.
            address = _stable_name(it.path, "v4l/by-path/*")
        found.append(Attached(it.name, address, it.index))
    return _told_apart(found)


def serial_ports() -> list[Attached]:
    from serial.tools.list_ports import comports  # here, since it fails to load under Wine

    links = "jumpbar-shaker", "serial/by-path/*"
    ports = (it for it in sorted(comports()) if it.hwid != "n/a")
    return [
        Attached(f"{it.product or it.description} ({it.name})", _stable_name(it.device, *links))
        for it in ports
    ]


def _stable_name(node: str, *patterns: str) -> str:
    links = (link for pattern in patterns for link in sorted(DEV.glob(pattern)))
    return next((str(link) for link in links if link.resolve() == Path(node)), node)


def _told_apart(found: list[Attached]) -> list[Attached]:
    totals, seen = Counter(it.name for it in found), Counter[str]()
    named = []
    for it in found:
        seen[it.name] += 1
        named.append(it._replace(name=f"{it.name} #{seen[it.name]}") if totals[it.name] > 1 else it)
    return named
