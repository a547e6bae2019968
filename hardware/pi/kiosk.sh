#!/bin/sh
# Shows the table's screens, and starts again should the kiosk itself fail, as in an upgrade.
wait_s=2
until /opt/jumpbar/bin/python -I -m hardware.kiosk "$@"; do
    [ $? = 2 ] && exit 2 # a mistake in the options, or no Chromium
    sleep $wait_s
    [ $wait_s -gt 30 ] || wait_s=$((2 * wait_s))
done
