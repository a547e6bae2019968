"""Runs the host's shell commands in the guest: a line of JSON in, and a line of JSON out."""

import json
import subprocess
from pathlib import Path

with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
    port.write(b'[0, "ready"]\n')
    for line in port:
        command = ["bash", "-ec", f"exec 2>&1\n{json.loads(line)}"]
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace")
        port.write(json.dumps([ran.returncode, ran.stdout[-20_000:]]).encode() + b"\n")
