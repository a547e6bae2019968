"""The emulated computer, and the table on it as a technician and a dealer reach it."""

import json
import secrets
import select
import shlex
import socket
import subprocess
import time

from tests.guest.images import WORK

PATIENCE_S = 1800  # emulation on a busy machine is very slow
API = "http://127.0.0.1:8080"
SETTINGS = "/var/lib/jumpbar/jumpbar.toml"
PIN = "2468"


class Guest:
    def boot(self):
        [kernel], [initrd] = (list(WORK.glob(f"root/boot/{it}*")) for it in ("vmlinuz", "initrd"))
        self._monitor, theirs = socket.socketpair()
        # The lgpio wheel uses instructions that qemu's default processor lacks.
        options = f"""-accel tcg -cpu max -smp 1 -m 1500 -nodefaults -nic none -display none
            -serial file:console.log -chardev socket,id=monitor,fd={theirs.fileno()} -mon monitor
            -device virtio-serial -chardev stdio,id=agent
            -device virtserialport,chardev=agent,name=agent
            -device qemu-xhci -drive file=stick.img,format=raw,if=none,id=stick"""
        for image in "system", "src", "ssd":
            options += f" -drive file={image}.img,format=raw,if=virtio,cache=unsafe"
        linux = "root=/dev/vda rw console=ttyS0 quiet mitigations=off"
        command = ["qemu-system-x86_64", "-kernel", kernel, "-initrd", initrd, "-append", linux]
        self.qemu = subprocess.Popen(
            [*command, *options.split()],
            cwd=WORK,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
        )
        theirs.close()
        self._answer()
        self.sh("mount --mkdir -o ro /dev/vdb /src")

    def pull_the_plug(self):
        self.qemu.kill()
        self.qemu.communicate()
        self._monitor.close()

    def monitor(self, command):
        self._monitor.sendall(f"{command}\n".encode())

    def start(self, script):
        self.qemu.stdin.write(json.dumps(script).encode() + b"\n")
        self.qemu.stdin.flush()

    def attempt(self, script):
        self.start(script)
        status, said = self._answer()
        print(f"$ {script}\n{said}")
        return status, said.strip()

    def sh(self, script):
        status, said = self.attempt(script)
        assert status == 0, said
        return said

    def until(self, script):
        return self.sh(f"timeout 300 bash -c {shlex.quote(f'until {script}; do sleep 1; done')}")

    def _answer(self):
        assert select.select([self.qemu.stdout], [], [], PATIENCE_S)[0], "see console.log"
        return json.loads(self.qemu.stdout.readline())

    @property
    def pid(self):
        return self.sh("systemctl show --value -p MainPID jumpbar")

    def sandboxed(self, command):
        """This command, as the service would run it."""
        user = "--reuid jumpbar --regid jumpbar --init-groups --no-new-privs"
        return f"nsenter -t {self.pid} -m setpriv {user} {command}"

    def configure(self, settings):
        self.sh(f"systemctl stop jumpbar; echo {shlex.quote(settings)} >{SETTINGS}")

    def doctor(self, *options):
        doctor = f"jumpbar doctor --json --config {SETTINGS} {' '.join(options)}"
        _, said = self.attempt(f"cd /root; {doctor}")  # a home that the table's user cannot enter
        return {finding["part"]: finding for finding in map(json.loads, said.splitlines())}

    def open_table(self):
        self.sh("systemctl start jumpbar")
        assert "error" not in self.api("session", {"name": "Supervisor", "pin": PIN})

    def health(self):
        return json.loads(self.sh(f"curl -sf {API}/healthz"))

    def api(self, route, body=None):
        post = f"--json {shlex.quote(json.dumps(body))}" if body else ""
        return json.loads(self.sh(f"curl -s -b /run/jar -c /run/jar {post} {API}/api/v1/{route}"))

    def command(self, type_, approval=None, **fields):
        body = {"id": secrets.token_hex(8), "version": self.api("state")["version"]}
        body |= {"command": {"type": type_, **fields}, "approval": approval}
        answer = self.api("commands", body)
        assert "error" not in answer
        return answer["state"]

    def state_when(self, holds):
        deadline_s = time.monotonic() + PATIENCE_S / 6
        while not holds(state := self.api("state")):
            assert time.monotonic() < deadline_s
            time.sleep(2)
        return state
