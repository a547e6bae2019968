#!/bin/sh
# Shows the table's screens, and starts again should the kiosk itself fail, as in an upgrade.
until /opt/jumpbar/bin/python -I -m hardware.kiosk "$@"; do
    [ $? = 2 ] && exit 2 # a mistake in the options, or no Chromium
    sleep 5
done
