#!/bin/bash
# Plugs in the drive that a Pico shows while its BOOTSEL button is held.
set -euo pipefail
modprobe usb_f_mass_storage
truncate -s 4M /run/bootsel.img
mkfs.vfat -n RPI-RP2 /run/bootsel.img

mkdir /sys/kernel/config/usb_gadget/bootsel
cd /sys/kernel/config/usb_gadget/bootsel
echo 0x2e8a >idVendor
echo 0x0003 >idProduct
mkdir configs/c.1 functions/mass_storage.0
echo /run/bootsel.img >functions/mass_storage.0/lun.0/file
ln -s functions/mass_storage.0 configs/c.1
echo dummy_udc.0 >UDC
