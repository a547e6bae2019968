#!/bin/bash
# Installs or upgrades Jumpbar on 64-bit Raspberry Pi OS. Safe to run again: it keeps the table's data.
set -euo pipefail

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=$(dirname "$(dirname "$HERE")")
VENV=/opt/jumpbar
DATA=/var/lib/jumpbar

dry_run=false
kiosk=true
kiosk_user=${SUDO_USER:-}
extras=

usage() {
    cat <<'END'
Usage: sudo hardware/pi/install.sh [OPTION]...

  --dry-run          Print each command instead of running it. Needs neither root nor a Pi.
  --kiosk-user NAME  Whose desktop shows the table (default: the user who ran sudo).
  --no-kiosk         Set up no screen, as on Raspberry Pi OS Lite.
  --pit              Also install the PostgreSQL client, to forward the journal to a pit.
END
}

die() {
    echo "install.sh: $*" >&2
    exit 1
}

run() {
    echo "+ ${*@Q}" | sed -E "s/'([[:alnum:]_./=:,@+-]+)'/\1/g"
    $dry_run || "$@"
}

# A real install stops here; a dry run says so and goes on.
object() {
    $dry_run || die "$*"
    echo "# A real run would stop: $*"
}

read_options() {
    while (($#)); do
        case $1 in
        --dry-run) dry_run=true ;;
        --no-kiosk) kiosk=false ;;
        --pit) extras='[pit]' ;;
        --kiosk-user)
            (($# > 1)) || die "--kiosk-user needs a name"
            kiosk_user=$2
            shift
            ;;
        -h | --help) usage && exit ;;
        *) die "unknown option $1 (try --help)" ;;
        esac
        shift
    done
}

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null || true)
    [[ $release == bookworm || $release == trixie ]] ||
        object "this is ${release:-an unknown system}, not Bookworm or Trixie"
    [[ $(dpkg --print-architecture 2>/dev/null) == arm64 ]] ||
        object "this is not the 64-bit Raspberry Pi OS"
    ((EUID == 0)) || object "run it with sudo"
    if $kiosk; then
        id "$kiosk_user" &>/dev/null || object "name a user with --kiosk-user, or pass --no-kiosk"
        command -v labwc >/dev/null || object "the kiosk needs the labwc desktop; or pass --no-kiosk"
    fi
}

install_packages() {
    # rpi-lgpio replaces RPi.GPIO, which fails on a Pi 5; apt removes the one to fit the other.
    local packages=(curl python3-numpy python3-picamera2 python3-rpi-lgpio python3-venv)
    if $kiosk && ! command -v chromium-browser >/dev/null; then
        packages+=(chromium)
    fi
    run apt-get update
    run apt-get install --yes --no-install-recommends "${packages[@]}"
}

install_jumpbar() {
    # Picamera2 comes from apt, and breaks if pip puts another numpy in front of apt's.
    local numpy=SYSTEM_VERSION
    $dry_run || numpy=$(/usr/bin/python3 -c 'import numpy; print(numpy.__version__)')
    run /usr/bin/python3 -m venv --system-site-packages "$VENV"
    run "$VENV/bin/pip" install --only-binary :all: "numpy==$numpy" "$CHECKOUT$extras"
    run ln -sf "$VENV/bin/jumpbar" /usr/local/bin/jumpbar
}

create_table() {
    id jumpbar &>/dev/null ||
        run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin jumpbar
    run usermod --append --groups dialout,gpio,video jumpbar
    run install -d -o jumpbar -g jumpbar -m 0750 "$DATA"
    [[ -e $DATA/jumpbar.toml ]] || run runuser -u jumpbar -- env -C "$DATA" "$VENV/bin/jumpbar" init "$DATA"
}

install_service() {
    run install -m 0644 "$HERE/99-jumpbar.rules" /etc/udev/rules.d/
    run udevadm control --reload
    run udevadm trigger --subsystem-match=tty
    run install -D -m 0644 -t /etc/systemd/system.conf.d/ "$HERE/jumpbar-watchdog.conf"
    run install -m 0644 "$HERE/jumpbar.service" /etc/systemd/system/
    run systemctl daemon-reload
    run systemctl enable jumpbar.service
    run systemctl restart jumpbar.service
}

install_kiosk() {
    local home autostart
    home=$(getent passwd "$kiosk_user" | cut -d: -f6 || true)
    autostart=${home:-/home/USER}/.config/labwc/autostart
    run install -m 0755 "$HERE/kiosk.sh" /usr/local/bin/jumpbar-kiosk
    if ! grep -qs jumpbar-kiosk "$autostart"; then
        run runuser -u "$kiosk_user" -- mkdir -p "${autostart%/*}"
        run runuser -u "$kiosk_user" -- tee -a "$autostart" <<<$'\n/usr/local/bin/jumpbar-kiosk &'
    fi
    # Log in to the desktop unaided, and never blank the screen.
    run env SUDO_USER="$kiosk_user" raspi-config nonint do_boot_behaviour B4
    run env SUDO_USER="$kiosk_user" raspi-config nonint do_blanking 1
}

read_options "$@"
check_system
install_packages
install_jumpbar
create_table
install_service
if $kiosk; then install_kiosk; fi
$dry_run || echo "Installed. Note any PIN above, name your devices in $DATA/jumpbar.toml, and reboot."
