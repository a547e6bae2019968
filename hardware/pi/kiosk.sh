#!/bin/sh
# Keeps the dealer's screen up: waits for the table, shows it, and shows it again if Chromium exits.
set -u

url=${1:-http://127.0.0.1:8080}
browser=$(command -v chromium || command -v chromium-browser) || {
    echo "jumpbar-kiosk: Chromium is not installed" >&2
    exit 1
}
profile=${XDG_RUNTIME_DIR:?is not set: start this from the desktop}/jumpbar-kiosk

while :; do
    # Any answer will do: a table in trouble has a screen that says so.
    until curl --silent --noproxy '*' --max-time 2 --output /dev/null "$url/healthz"; do
        sleep 1
    done
    # A new profile has no crash to remember, so there is never a prompt to restore pages.
    rm -rf "$profile"
    "$browser" --kiosk --user-data-dir="$profile" --no-first-run --noerrdialogs \
        --password-store=basic --disable-pinch --overscroll-history-navigation=0 \
        --disable-features=Translate --ozone-platform-hint=auto "$url/"
    sleep 1
done
