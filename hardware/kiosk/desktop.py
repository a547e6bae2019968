"""The labwc desktop: its outputs, and the rules that send each page, and touch, to one."""

import logging
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from controller.files.disk import replace_durably

INPUTS = Path("/sys/class/input")
COMMAND_S = 10
_DIRECT = 0b10  # the input property of a touch screen

log = logging.getLogger(__name__)


def outputs() -> list[str]:
    """Those that are on, the likeliest for the dealer first: a ribbon display, or the smallest."""
    pixels = {}
    for output in re.split(r"\n(?=\S)", _run("wlr-randr")):
        mode = re.search(r"(\d+)x(\d+) px.*current", output)
        if mode and "Enabled: no" not in output:
            pixels[output.split()[0]] = int(mode[1]) * int(mode[2])
    return sorted(pixels, key=lambda name: (not name.startswith("DSI"), pixels[name], name))


def touch_screens() -> list[str]:
    names = []
    for device in sorted(INPUTS.glob("input*")):
        with suppress(OSError):  # it has just been unplugged
            if int((device / "properties").read_text(), 16) & _DIRECT:
                names.append((device / "name").read_text().rstrip("\n"))
    return names


def share_out(
    outputs: list[str], pages: list[str], dealer: str | None, players: str | None
) -> dict[str, str]:
    """Each page to show, with its output; or with "", to leave that to the desktop."""
    if "dealer" not in pages:
        return {"players": players or (outputs[-1] if outputs else "")}
    if dealer not in outputs:
        dealer = next((name for name in outputs if name != players), "")
    spare = [name for name in outputs if name != dealer and players in (None, name)]
    return {"dealer": dealer or ""} | ({"players": spare[-1]} if spare else {})


def place(plan: dict[str, str], touch_screens: list[str]) -> None:
    """Rewrites our own part of the user's rc.xml."""
    path = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "labwc", "rc.xml")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        old = path.read_bytes() if path.exists() else b"<labwc_config/>"
        if (new := with_rules(old, plan, touch_screens)) != old:
            replace_durably(path, new)
            _run("labwc", "--reconfigure")
    except (OSError, ElementTree.ParseError) as error:
        log.warning("%s: %s. The pages open wherever the desktop puts them.", path, error)


def with_rules(rc_xml: bytes, plan: dict[str, str], touch_screens: list[str]) -> bytes:
    builder = ElementTree.TreeBuilder(insert_comments=True)
    root = ElementTree.fromstring(rc_xml, ElementTree.XMLParser(target=builder))
    for element in root.iter():
        if isinstance(element.tag, str):
            element.tag = element.tag.rpartition("}")[2]  # labwc ignores the namespace
    rules = _child(root, "windowRules")
    for page, output in plan.items():
        rule = _child(rules, "windowRule", identifier=f"jumpbar-{page}")
        rule[:] = (
            [ElementTree.Element("action", name="MoveToOutput", output=output)] if output else []
        )
    if dealer := plan.get("dealer"):
        for name in touch_screens:
            # Raspberry Pi OS makes touch act as a mouse, and then a swipe does not scroll.
            touch = _child(root, "touch", deviceName=name)
            touch.attrib.update(mapToOutput=dealer, mouseEmulation="no")
    ElementTree.indent(root)
    text: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return text


def _child(parent: ElementTree.Element, tag: str, **keys: str) -> ElementTree.Element:
    for child in parent.findall(tag):
        if keys.items() <= child.attrib.items():
            return child
    return ElementTree.SubElement(parent, tag, keys)


def _run(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=COMMAND_S).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
