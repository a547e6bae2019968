#!/bin/bash
# Makes the kernel's own stand-ins: a Pico on USB, two cameras, and a Pi's GPIO chip.
set -euo pipefail
modprobe -a dummy_hcd libcomposite usb_f_acm irq_sim gpio-sim
modprobe vivid node_types=0x1 num_inputs=1 input_types=0 vid_cap_nr=0
modprobe v4l2loopback video_nr=9 max_buffers=4

mkdir /sys/kernel/config/usb_gadget/pico
cd /sys/kernel/config/usb_gadget/pico
echo 0x2e8a >idVendor
echo 0x0005 >idProduct
mkdir configs/c.1 functions/acm.0
ln -s functions/acm.0 configs/c.1
echo dummy_udc.0 >UDC

mkdir -p /sys/kernel/config/gpio-sim/pi/bank
cd /sys/kernel/config/gpio-sim/pi
echo 58 >bank/num_lines
echo pinctrl-bcm2711 >bank/label
echo 1 >live
udevadm settle
