#!/bin/bash
# Adds to the base system in ROOT what the installer expects of a Pi, and the agent.
set -euo pipefail
root=$1
put() { install -D -m "${2:-0644}" /dev/stdin "$root$1"; }

chroot "$root" groupadd --force --system gpio
put /etc/udev/rules.d/99-gpio.rules <<<'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"'
put /etc/fstab <<<'/dev/vda / ext4 defaults 0 0'
put /etc/hostname <<<table
put /etc/hosts <<<'127.0.0.1 localhost table'
put /usr/local/bin/dpkg 0755 <<'END'
#!/bin/sh
[ "$1" != --print-architecture ] || exec echo arm64
exec /usr/bin/dpkg "$@"
END
put /etc/pip.conf <<'END'
[global]
no-index = true
find-links = /src/wheels
disable-pip-version-check = true
compile = false
END
put /usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf <<<$'[Journal]\nStorage=volatile'
put /etc/systemd/system.conf.d/pi.conf <<<$'[Manager]\nDefaultEnvironment=RPI_LGPIO_REVISION=c03114'
put /usr/local/lib/agent.py <"$(dirname "$0")/agent.py"
put /etc/systemd/system/agent.service <<'END'
[Service]
ExecStart=/usr/bin/python3 /usr/local/lib/agent.py
Restart=always
RestartSec=2
END
ln -sf ../agent.service "$root/etc/systemd/system/multi-user.target.wants/"
for timer in apt-daily apt-daily-upgrade dpkg-db-backup e2scrub_all fstrim; do
    ln -sf /dev/null "$root/etc/systemd/system/$timer.timer"
done
