#!/bin/bash
# Builds the Debian 12 that the guest starts from: what Raspberry Pi OS has, and stand-ins for the
# packages that only it has. Needs root and the network. Usage: build-base.sh FOLDER
set -euo pipefail
root=$1/root
export DEBIAN_FRONTEND=noninteractive

inside() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"; }
apt_install() { inside apt-get install -qq --no-install-recommends -o DPkg::Options::=--force-confold "$@"; }

system() {
    debootstrap --variant=minbase bookworm "$root"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"
    printf '#!/bin/sh\nexit 101\n' | install -m 0755 /dev/stdin "$root/usr/sbin/policy-rc.d"
    install -D /dev/stdin "$root/etc/tiny-initramfs/tiny-initramfs.conf" <<'END'
AUTO_MODULES=no
MICROCODE=no
INCLUDE_MODULES=virtio_pci,virtio_blk,crc32c_generic,ext4
END
    # The installer's own packages are here too, since unpacking them under emulation is slow.
    apt_install systemd-sysv udev dbus kmod sudo tzdata e2fsprogs dosfstools fdisk procps \
        tiny-initramfs linux-image-amd64 v4l-utils \
        curl polkitd python3-numpy python3-venv python3-pil python3-flask python3-serial
    rm "$root/usr/sbin/policy-rc.d"
}

# Debian's kernel lacks gpio-sim and v4l2loopback.
modules() {
    local kernel source=$root/usr/src
    kernel=$(basename "$root"/lib/modules/*)
    apt_install "linux-headers-$kernel" make xz-utils
    inside sh -c 'cd /usr/src && apt-get download -qq linux-source-6.1 v4l2loopback-dkms'
    for package in "$source"/*.deb; do dpkg -x "$package" "$root"; done
    mkdir "$source/gpio"
    tar -xf "$source"/linux-source-6.1.tar.xz -C "$source/gpio" --transform 's,.*/,,' \
        linux-source-6.1/{drivers/gpio/{gpio-sim.c,gpiolib.h},kernel/irq/irq_sim.c}
    # A module may not call the first.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$source/gpio/irq_sim.c"
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>"$source/gpio/irq_sim.c"
    echo 'obj-m := gpio-sim.o irq_sim.o' >"$source/gpio/Makefile"
    for folder in "$source"/gpio "$source"/v4l2loopback-*/; do
        inside make -s -C "/lib/modules/$kernel/build" "M=${folder#"$root"}" modules
        install -D -t "$root/lib/modules/$kernel/extra" "$folder"/*.ko
    done
    inside apt-get purge -qq --autoremove "linux-headers-$kernel"
    rm -rf "${source:?}"/*
    inside depmod "$kernel"
}

stand_in() {
    mkdir -p "$root/srv/$1/DEBIAN"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: Jumpbar\nDescription: stand-in\n' \
        "$1" >"$root/srv/$1/DEBIAN/control"
    dpkg-deb --build "$root/srv/$1" "$root/srv/apt" && rm -r "${root:?}/srv/$1"
}

# The guest has no network, so apt reads a folder.
repository() {
    mkdir -p "$root/srv/apt"
    python3 -m pip install -q --only-binary :all: --python-version 3.11 \
        --target "$root/srv/python3-rpi-lgpio/usr/lib/python3/dist-packages" rpi-lgpio
    for package in python3-rpi-lgpio python3-picamera2 gnubg; do stand_in $package; done
    (cd "$root/srv/apt" && dpkg-scanpackages . >Packages)
    echo 'deb [trusted=yes] file:/srv/apt ./' >"$root/etc/apt/sources.list"
    rm -rf "$root"/var/lib/apt/lists/* "$root"/var/cache/apt/archives/*.deb
}

rm -rf "$root"
system
modules
repository
touch "$1/base-is-built"
