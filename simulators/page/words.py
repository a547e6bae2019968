"""The faults as a visitor would name them, grouped by where they strike."""

from collections.abc import Iterable

from simulators.catalogue import Mishap

_GROUPS = {
    "Dice and camera": {
        "cocked": "A cocked die",
        "hand": "A hand over the dice",
        "stale-frames": "Old pictures arrive",
        "camera-hang": "The camera freezes",
        "camera-unplug": "The camera is unplugged",
    },
    "The shaker": {
        "no-shake": "It does not shake",
        "jam": "It jams",
        "lid-open": "Its lid is open",
        "reboot": "It restarts",
        "disagree": "It reads wrong",
    },
    "The cable": {
        "unplug": "Pulled out",
        "silent": "Gone quiet",
        "garble": "A garbled result",
        "duplicate": "A result sent twice",
        "late-result": "An old result",
        "reset-on-open": "A restart on plugging in",
    },
    "Power and disk": {
        "power-cut": "A power cut",
        "disk-low": "The disk is nearly full",
        "disk-full": "The disk is full",
        "clock-back": "The clock jumps back",
        "clock-forward": "The clock jumps on",
        "corrupt": "The journal is ruined",
    },
    "At the table": {
        "tamper": "The cabinet is opened",
        "gpio-fail": "The buttons fail",
        "double-tap": "A tap comes twice",
        "second-controller": "A second Jumpbar starts",
    },
    "On the felt": {
        "late-chip": "A chip is added late",
        "withdrawn-chip": "A chip is withdrawn",
        "unequal-pair": "Jump is not Out",
        "over-limit": "A bet over the limit",
        "bets-unplug": "The camera is unplugged",
    },
    "On the board": {
        "untapped-double": "A double is not tapped",
        "hidden-throw": "A roll is in doubt",
        "put-down": "Dice are put down",
        "wrong-half": "Dice in the other half",
        "slide": "Dice are pushed aside",
        "hover": "A hand on the rail",
        "change-of-mind": "A change of mind",
        "lingering-hand": "A hand lingers",
        "illegal-play": "An illegal play",
        "die-on-checker": "A die on a checker",
        "nudge": "Checkers are nudged",
        "knock": "The board is knocked",
        "light": "The light changes",
        "board-unplug": "The camera is unplugged",
    },
}


def in_plain_words(mishaps: Iterable[Mishap]) -> list[tuple[str, str, str, str]]:
    """Each one's name, group, title and help. Any that is not listed goes by its device, last."""
    rest = {it.name: it for it in mishaps}
    listed = [
        (name, group, title, rest.pop(name).help)
        for group, titles in _GROUPS.items()
        for name, title in titles.items()
        if name in rest
    ]
    return listed + [(it.name, it.device.capitalize(), it.name, it.help) for it in rest.values()]
