"""Writes the address that the table listens on into its settings file, and keeps the comments."""

from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from controller import disk
from controller.refusal import Refused
from controller.text import decode_text


def save_host(config: Path, host: str) -> None:
    try:
        document = tomlkit.parse(decode_text(config.read_bytes()))
        document.setdefault("screen", tomlkit.table())["host"] = host
        disk.replace_durably(config, document.as_string().encode(), config.stat().st_mode & 0o777)
    except (OSError, TOMLKitError) as error:
        raise Refused(f"{config} cannot be changed: {error}.") from error
