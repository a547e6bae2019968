# shellcheck shell=bash disable=SC2154  # install.sh sets the options
# Each version has a venv of its own, and /opt/jumpbar is a link to the one in use. So an upgrade
# that fails, or loses its power, leaves the old version whole.

VERSIONS=/opt/jumpbar-versions
UNIT=/etc/systemd/system/jumpbar.service
STEADY_S=5

new=$VERSIONS/$(date +%Y%m%d-%H%M%S)
old=
switched=false

as_table() {
    runuser -u jumpbar -- env -C "$DATA" "$@"
}

build_version() {
    # Picamera2 comes from apt, and breaks on any numpy but the version that apt has.
    local numpy=SYSTEM_VERSION
    $dry_run || numpy=$(/usr/bin/python3 -c 'import numpy; print(numpy.__version__)')
    $dry_run || trap give_up EXIT
    run /usr/bin/python3 -m venv "$new"
    run "$new/bin/pip" install --only-binary :all: "numpy==$numpy" mpremote "$CHECKOUT$extras"
    # apt's packages come into sight only afterwards, or pip would lean on them, and an upgrade of
    # the system could remove them.
    run sed -i '/^include-system-site-packages/s/false/true/' "$new/pyvenv.cfg"
    run "$new/bin/python" -I -c 'import jumpbar.cli.run'
}

opens_table() {
    as_table "$1/bin/python" -I -m jumpbar staff list --data "$DATA" &>/dev/null
}

# The old version plays on meanwhile. A table that it cannot open either is no reason to keep it.
rehearse() {
    run as_table "$new/bin/jumpbar" run --config "$DATA/jumpbar.toml" --rehearse ||
        ! opens_table "$VENV" || die "the new version cannot deal at this table"
}

main_pid() {
    systemctl show --value -p MainPID jumpbar
}

# A table that cannot start stays up to say why, so systemd alone cannot tell.
answers() {
    no_proxy='*' "$new/bin/python" -I -c 'import pathlib, sys, urllib.request
from dealer_ui.web.server import url_of
from jumpbar.settings import load_settings
screen = load_settings(pathlib.Path(sys.argv[1])).screen
urllib.request.urlopen(url_of(screen.host, screen.port) + "/healthz", timeout=60)' "$DATA/jumpbar.toml" 2>/dev/null
}

switch_version() {
    local pid
    if ! $dry_run && [[ -e $VENV ]]; then
        old=$(readlink -f "$VENV")
        [[ ! -e $UNIT ]] || cp "$UNIT" "$old/jumpbar.service"
    fi
    run sync
    switched=true
    if [[ $old == "$VENV" ]]; then # version 0.1.0 installed no link
        run mv "$VENV" "$VERSIONS/0.1.0"
        old=$VERSIONS/0.1.0
    fi
    use "$new" "$HERE/jumpbar.service"
    $dry_run || pid=$(main_pid)
    run sleep $STEADY_S
    if ! $dry_run; then
        [[ $(main_pid) == "$pid" ]] || die "the table keeps stopping"
        systemctl is-active --quiet jumpbar || die "the table has stopped"
        answers || die "the table is not dealing"
        trap - EXIT
    fi
    run find "$VERSIONS" -mindepth 1 -maxdepth 1 ! -path "$new" ! -path "${old:-$new}" -exec rm -r {} +
}

use() {
    run ln -sfn "$1" "$VENV.new"
    run mv -T "$VENV.new" "$VENV"
    run ln -sf "$VENV/bin/jumpbar" /usr/local/bin/jumpbar
    run install -m 0644 "$2" "$UNIT"
    run sync # or a power cut could leave the unit empty, and systemd takes that as masked
    run systemctl daemon-reload
    run systemctl enable jumpbar.service
    run systemctl restart jumpbar.service
}

give_up() {
    if $switched; then
        journalctl --unit jumpbar --lines 15 --no-pager >&2 || true
        [[ $old ]] || die "the table did not start: see its log above"
        opens_table "$old" || ! opens_table "$new" ||
            die "the new version stays, since only it can now open the journal: see its log above"
        use "$old" "$old/jumpbar.service" || true
    fi
    rm -rf "$new"
    [[ ! -e $VENV ]] || echo "install.sh: the upgrade failed, and the old version is still in use" >&2
    exit 1
}
