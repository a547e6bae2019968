"""One table's life on a real Linux, in order. `.ci/guest` runs these; `make test` does not.

With JUMPBAR_GUEST_RESUME=1 the guest carries on with the disk that the last run left.
"""

import os

import pytest

from tests.guest import images
from tests.guest.machine import API, PATIENCE_S, PIN, SETTINGS, Guest

INSTALL = "hardware/pi/install.sh --no-kiosk"
INSIDE = "/src/new/tests/guest/inside"
DATA = "--data /var/lib/jumpbar"
CABLE = "/sys/kernel/config/usb_gadget/pico/UDC"
PINS = "/sys/devices/platform/gpio-sim.0/gpiochip0"


def install_the_release():
    images.make_system()
    guest = Guest()
    guest.boot()
    try:
        guest.sh(f"/src/released/{INSTALL}; systemctl stop jumpbar; sync")
    finally:
        guest.pull_the_plug()
    images.copy("system.img", "released.img")


@pytest.fixture(scope="module")
def guest():
    images.make_sources()
    if not (images.WORK / "released.img").exists():
        install_the_release()
    if not os.environ.get("JUMPBAR_GUEST_RESUME"):
        images.copy("released.img", "system.img")
    guest = Guest()
    guest.boot()
    try:
        guest.sh(f"{INSIDE}/devices.sh")
        yield guest
        guest.sh("journalctl -u jumpbar -n 40 --no-pager; sync")
    finally:
        guest.pull_the_plug()


def faults(state):
    return {fault["code"] for fault in state["faults"]}


def clear_the_table(guest):
    """Keys losing rolls until the round is over, and bets again."""
    while (phase := guest.api("state")["phase"]) != "betting":
        guest.command("paid") if phase == "pay" else guest.command("key_roll", faces=[1, 2])
    guest.command("place_bet", seat=1, jump_cents=1000, out_cents=1000)


def fail_to_upgrade(guest, spoil):
    version = guest.sh("readlink -f /opt/jumpbar")
    guest.sh(f"rm -rf /tmp/bad; cp -r /src/new /tmp/bad; cd /tmp/bad; {spoil}")
    status, said = guest.attempt(f"/tmp/bad/{INSTALL}")
    assert status == 1
    assert "the old version is still in use" in said
    assert guest.sh("readlink -f /opt/jumpbar") == version
    guest.sh("systemctl restart jumpbar")
    assert guest.health()["halted"] is None
    return said


def test_an_upgrade_that_cannot_deal_leaves_the_release_a_journal_that_it_opens(guest):
    spoil = "echo 'def run_table(*_): 1 / 0' >>jumpbar/service.py"
    assert "ZeroDivisionError" in fail_to_upgrade(guest, spoil)


def test_an_upgrade_keeps_the_round_in_play_and_mends_what_sudo_broke(guest):
    guest.sh("systemctl stop jumpbar")
    guest.sh(f"runuser -u jumpbar -- jumpbar staff add Ann --pin {PIN} {DATA}")
    guest.sh(f"runuser -u jumpbar -- jumpbar staff pin Supervisor --pin {PIN} {DATA}")
    guest.open_table()
    guest.command("open_shift", {"name": "Ann", "pin": PIN}, count={"2500": 4000}, dice_set="A")
    guest.command("place_bet", seat=1, jump_cents=1000, out_cents=1000)
    guest.command("arm_roll")
    before = guest.command("key_roll", faces=[4, 5])
    guest.sh("chown root /var/lib/jumpbar/data/pins.json")

    answers = r"printf 'Europe/Atlantis\nEurope/Lisbon\ny\n'"
    assert "no such zone" in guest.sh(f"{answers} | script -qec '/src/new/{INSTALL}' /dev/null")

    guest.open_table()
    after = guest.api("state")
    assert after["run"] != before["run"]
    assert (after["phase"], after["dice"]["faces"]) == (before["phase"], [4, 5])
    assert guest.sh("timedatectl show --value -p Timezone") == "Europe/Lisbon"
    guest.sh("dpkg -s gnubg; /opt/jumpbar/bin/mpremote version")
    clear_the_table(guest)


def test_an_upgrade_whose_service_cannot_start_goes_back(guest):
    spoil = "sed -i s/--stay-up/--fall-over/ hardware/pi/jumpbar.service"
    assert "jumpbar.service failed" in fail_to_upgrade(guest, spoil)


def test_sudo_leaves_the_files_to_the_table_which_needs_none_of_apts_flask(guest):
    guest.sh("dpkg --remove --force-depends python3-flask python3-pil python3-serial")
    guest.sh(f"jumpbar staff pin Supervisor --pin {PIN} {DATA}; systemctl stop jumpbar")
    guest.sh(f"rm -rf /root/backup; jumpbar backup /root/backup {DATA}")
    guest.sh(f"jumpbar restore /root/backup --replace {DATA}")
    assert guest.sh("find /var/lib/jumpbar ! -user jumpbar") == ""
    guest.open_table()


def test_a_shaker_on_usb_is_named_checked_and_replugged(guest):
    guest.sh(
        "systemd-run -u shaker -p Restart=always -p RestartSec=1 -p StartLimitIntervalSec=0 "
        f"-E PYTHONPATH=/src/new python3 {INSIDE}/shaker.py"
    )
    guest.configure('[shaker]\nkind = "faces"')
    assert guest.doctor("--shake")["shaker"]["found"] == "It read 4 and 5."
    guest.open_table()
    guest.sh(f"echo >{CABLE}")
    guest.state_when(lambda state: "shaker-unplugged" in faults(state))
    guest.sh(f"echo dummy_udc.0 >{CABLE}")
    guest.state_when(lambda state: not faults(state))
    clear_the_table(guest)
    guest.command("arm_roll")
    dice = guest.state_when(lambda state: state["dice"]["phase"] != "rolling")["dice"]
    assert (dice["faces"], guest.sh("wc -l </run/motor")) == ([4, 5], "2")
    guest.sh(f"systemctl stop shaker; echo >{CABLE}")


def test_a_digits_reader_is_heard_through_a_half_line_and_not_past_a_long_one(guest):
    def throw(text):
        guest.command("arm_roll")
        guest.sh(f"sleep 2; printf '{text}' >/dev/ttyGS0")
        return guest.state_when(lambda state: state["dice"]["phase"] != "rolling")["dice"]

    guest.sh(f"echo dummy_udc.0 >{CABLE}")
    guest.sh("systemd-run -u reader sh -c 'exec </dev/ttyGS0; stty raw -echo; sleep inf'")
    guest.until("[ -e /dev/jumpbar-shaker ]")
    guest.configure('[shaker]\nkind = "digits"\nroll_timeout_s = 600')
    guest.open_table()
    guest.state_when(lambda state: not faults(state))
    clear_the_table(guest)
    guest.sh("printf '6 ' >/dev/ttyGS0; sleep 2")
    assert throw(r"3 5\r")["faces"] == [3, 5]
    clear_the_table(guest)
    assert throw("x" * 200 + r"\n2 4\n")["phase"] == "failed"
    guest.sh(f"systemctl stop reader; echo >{CABLE}")


def test_a_picos_boot_drive_is_not_taken_for_a_stick(guest):
    guest.sh(f"{INSIDE}/boot-drive.sh")
    [drive] = guest.until("ls /dev/disk/by-label/RPI-RP2 2>/dev/null").split()
    known = guest.sh(f"udevadm settle; udevadm info {drive}")
    assert "ID_FS_TYPE=vfat" in known
    assert "jumpbar-stick" not in known
    assert "UDISKS_AUTO" not in known
    guest.sh("echo >/sys/kernel/config/usb_gadget/bootsel/UDC")
    guest.until(f"[ ! -e {drive} ]")


def test_the_panel_works_through_rpi_lgpio(guest):
    guest.configure("[panel]\ntamper_switch = 0\nbuzzer_active_low = true\nclock_1_button = 5")
    assert guest.doctor()["panel"]["verdict"] == "ok"
    guest.open_table()
    clear_the_table(guest)
    guest.until(f"grep 1 {PINS}/sim_gpio23/value && grep 1 {PINS}/sim_gpio18/value")
    press = f"sleep 2; cd {PINS}/sim_gpio%d; echo pull-down >pull; sleep 1; echo pull-up >pull"
    guest.sh(press % 5)
    assert guest.api("state")["phase"] == "betting"
    guest.sh(press % 17)
    guest.until(f"grep 1 {PINS}/sim_gpio24/value")


def test_a_camera_that_offers_bgr3_works_and_unplugging_it_leaks_nothing(guest):
    guest.configure('[camera]\nsource = "/dev/video0"\nwidth_px = 320\nheight_px = 180')
    guest.open_table()
    has_picture = f"[ $(curl -so /dev/null -w %{{http_code}} {API}/pictures/live.jpg) = 200 ]"
    held = f"sleep 2; ls -l /proc/{guest.pid}/fd | grep -vc socket:"
    guest.until(has_picture)
    assert "BGR3" in guest.sh("v4l2-ctl --get-fmt-video")
    before = guest.sh(held)
    for _ in range(3):
        guest.sh("v4l2-ctl --set-ctrl disconnect=1 || true")
        guest.until(f"! {has_picture}")
        guest.until(has_picture)
    assert guest.sh(held) == before


def test_a_throw_is_read_however_slowly(guest):
    guest.sh(f"ln -sf /src/empty.bgr /run/scene; systemd-run -u film python3 {INSIDE}/film.py")
    guest.configure('[camera]\nsource = "/dev/video9"\nthrow_timeout_s = 600')
    guest.open_table()
    guest.until(f"curl -s {API}/pictures/live.jpg | grep -qa JFIF")
    clear_the_table(guest)
    guest.command("arm_roll")
    guest.sh("sleep 15; ln -sf /src/3-5.bgr /run/scene")
    state = guest.state_when(lambda state: state["dice"]["phase"] != "rolling")
    assert (state["dice"]["faces"], faults(state)) == ([3, 5], set())
    guest.sh("systemctl stop film")


def test_the_data_may_be_restored_to_a_second_disk(guest):
    guest.configure('[table]\ndata = "/mnt/ssd/jumpbar"')
    guest.sh("echo '/dev/vdc /mnt/ssd ext4 nofail 0 0' >>/etc/fstab; mount --mkdir /mnt/ssd")
    guest.sh("jumpbar backup /root/moving --data /var/lib/jumpbar/data")
    guest.sh(f"rm -r /var/lib/jumpbar/data; jumpbar restore /root/moving {DATA}")
    findings = guest.doctor()
    assert {findings[part]["verdict"] for part in ("journal", "files", "service")} == {"ok"}
    guest.open_table()
    clear_the_table(guest)


def test_the_sandbox_allows_a_stick_and_the_settings_and_no_more(guest):
    guest.sh("systemctl start jumpbar")
    guest.monitor("device_add usb-storage,drive=stick,id=usb")
    guest.until("[ -b /dev/sda ]")
    # With a partition table too, either of its two names might be the one that is mounted.
    guest.sh("udevadm settle; mkfs.vfat -I --mbr=n /dev/sda")
    guest.until("findmnt /media/usb-sda")
    guest.sh(guest.sandboxed("mkdir /media/usb-sda/backup"))
    guest.sh(guest.sandboxed(f"sed -i '$a # rewritten' {SETTINGS}"))
    guest.sh("install -d -o jumpbar /srv/elsewhere")
    for refused in "touch /srv/elsewhere/file", "touch /media/file", "systemctl reboot":
        assert guest.attempt(guest.sandboxed(refused))[0] != 0
    guest.monitor("device_del usb")
    guest.until("[ ! -e /media/usb-sda ]")


def test_a_frozen_table_is_restarted(guest):
    pid = guest.pid
    guest.sh(f"kill -STOP {pid}")
    guest.until(f"[ ! -e /proc/{pid} ] && systemctl is-active jumpbar")


def test_the_table_may_power_off_and_comes_back_with_its_logs(guest):
    version = guest.api("state")["version"]
    guest.start(guest.sandboxed("systemctl poweroff"))
    assert guest.qemu.wait(PATIENCE_S / 6) == 0
    guest.pull_the_plug()
    guest.boot()
    guest.until("systemctl is-active jumpbar")
    assert guest.api("state")["version"] >= version
    assert "Dealing at" in guest.sh("journalctl -u jumpbar --boot -1 --no-pager")


def test_a_first_install_makes_a_table(guest):
    guest.sh("systemctl disable --now jumpbar; userdel jumpbar")
    guest.sh("rm -r /opt/jumpbar* /var/lib/jumpbar /etc/systemd/system/jumpbar.service*")
    said = guest.sh(f"/src/new/{INSTALL}")
    assert "Supervisor's PIN is" in said
    assert "Note the supervisor's PIN" in said.splitlines()[-1]
    assert guest.health() == {"halted": None, "pins_readable": True}
