#!/bin/bash
# Installs or upgrades Jumpbar on 64-bit Raspberry Pi OS. Safe to run again: it keeps the table's data.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=$(dirname "$(dirname "$HERE")")
VENV=/opt/jumpbar
DATA=/var/lib/jumpbar

dry_run=false
kiosk=true
kiosk_user=${SUDO_USER:-}
extras=
gnubg=
time_zone=
reminder=

# shellcheck source-path=SCRIPTDIR
source "$HERE/versions.sh"

usage() {
    cat <<'END'
Usage: sudo hardware/pi/install.sh [OPTION]...

  --dry-run          Print each command instead of running it. Needs neither root nor a Pi.
  --gnubg            Also install GNU Backgammon, to analyse matches; or --no-gnubg. Else it asks.
  --kiosk-user NAME  Whose desktop shows the table (default: the user who ran sudo).
  --no-kiosk         Set up no screen, as on Raspberry Pi OS Lite.
  --pit              Also install the PostgreSQL client, to forward the journal to a pit.
  --time-zone ZONE   Set the time zone, such as America/New_York. Else it asks.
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
        --gnubg) gnubg=y ;;
        --no-gnubg) gnubg=n ;;
        --time-zone)
            [[ -f /usr/share/zoneinfo/${2:-} ]] || die "--time-zone needs one that \`timedatectl list-timezones\` lists"
            time_zone=$2
            shift
            ;;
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

ask() {
    if $dry_run || [[ ! -t 0 ]]; then return; fi
    local now
    now=$(timedatectl show --value -p Timezone)
    until [[ -f /usr/share/zoneinfo/$time_zone ]]; do
        [[ -z $time_zone ]] || echo "There is no such zone: \`timedatectl list-timezones\` lists them."
        read -rp "Gaming days follow the time zone, such as America/New_York. Which is it? [$now] " time_zone
        time_zone=${time_zone:-$now}
    done
    [[ $gnubg || -x /usr/games/gnubg ]] || read -rp "Install GNU Backgammon, to analyse matches? [y/N] " gnubg
}

install_packages() {
    # rpi-lgpio replaces RPi.GPIO, which fails on a Pi 5; apt removes the one to fit the other.
    local packages=(polkitd python3-numpy python3-picamera2 python3-rpi-lgpio python3-venv)
    if $kiosk; then
        packages+=(wlr-randr)
        command -v chromium-browser >/dev/null || packages+=(chromium)
    fi
    if [[ $gnubg == [yY]* ]]; then packages+=(gnubg); fi
    # A table that has a pit keeps it, though the option is forgotten.
    if compgen -G "$VENV/lib/*/site-packages/psycopg" >/dev/null; then extras='[pit]'; fi
    run apt-get update
    run apt-get install --yes --no-install-recommends "${packages[@]}"
}

create_table() {
    id jumpbar &>/dev/null ||
        run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin jumpbar
    run usermod --append --groups dialout,gpio,video jumpbar
    run install -d -o jumpbar -g jumpbar -m 0750 "$DATA"
    [[ ! -e $DATA/jumpbar.toml ]] || return 0
    local first_run=()
    if $kiosk; then first_run=(--on-screen); else reminder="Note the supervisor's PIN, printed above. "; fi
    run as_table "$new/bin/jumpbar" init "$DATA" "${first_run[@]}"
}

# The settings may put the data on a second disk.
open_data_folder() {
    local data=DATA_FOLDER
    $dry_run || data=$("$new/bin/python" -I -c 'import pathlib, sys, jumpbar.settings as s
try: print(s.load_settings(pathlib.Path(sys.argv[1])).data.resolve())
except Exception as refusal: sys.exit(str(refusal))' "$DATA/jumpbar.toml")
    $dry_run || [[ -e $data/journal.db || -e $data/journal.head ]] ||
        die "there is no table in $data: mount its disk, or move the data there"
    [[ $data != @(/home|/root|/tmp|/var/tmp)?(/*) ]] ||
        die "the service cannot see $data: move the data under /mnt"
    # What sudo left to root goes back to the table.
    run chown -R jumpbar: "$DATA"
    run find "$data" -maxdepth 3 \( -path "$data" -o -path "$data/journal.*" -o -path "$data/pins.json*" \
        -o -path "$data/photos*" \) -exec chown -h jumpbar: {} +
    run install -D -m 0644 /dev/stdin "$UNIT.d/data.conf" <<<"[Service]"$'\n'"ReadWritePaths=\"-${data//%/%%}\""
}

configure_system() {
    [[ -z $time_zone ]] || run timedatectl set-timezone "$time_zone"
    run install -D -m 0644 "$HERE/jumpbar-journald.conf" /etc/systemd/journald.conf.d/90-jumpbar.conf
    run systemctl restart systemd-journald
    run journalctl --flush
    run install -D -m 0644 -t /etc/systemd/system.conf.d/ "$HERE/jumpbar-watchdog.conf"
    run install -D -m 0644 "$HERE/jumpbar-polkit.rules" /etc/polkit-1/rules.d/50-jumpbar.rules
    run install -m 0644 "$HERE/jumpbar-stick@.service" /etc/systemd/system/
    run install -m 0644 "$HERE/99-jumpbar.rules" /etc/udev/rules.d/
    run udevadm control --reload
    run udevadm trigger --subsystem-match=tty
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
ask
install_packages
build_version
create_table
open_data_folder
if [[ -e $VENV ]]; then rehearse; fi
configure_system
switch_version
if $kiosk; then install_kiosk; fi
$dry_run || echo "Installed. ${reminder}Name any devices in $DATA/jumpbar.toml, and reboot."
