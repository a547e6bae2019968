import hashlib

from controller.files.photos import KEEP_FREE_BYTES, NEWEST_KEPT, Photos
from controller.runtime.loop import Devices, Runtime


def test_the_oldest_photographs_make_room_under_the_cap(tmp_path):
    store = Photos(tmp_path, cap_bytes=250)
    hashes = [store.save(bytes([n]) * 100) for n in range(4)]
    assert [store.load(each) is not None for each in hashes] == [False, False, True, True]
    restarted = Photos(tmp_path, cap_bytes=250)
    restarted.take_stock().result()
    restarted.save(b"after a restart" * 6)
    assert len(list(tmp_path.rglob("*.jpg"))) == 2


def test_the_oldest_make_room_on_a_disk_that_fills_but_never_the_newest(dealer):
    room = KEEP_FREE_BYTES + 60 * 100

    def free_bytes(folder):
        return room - 100 * len(list(folder.rglob("*.jpg")))

    def kept():
        return [number for number, photo in enumerate(hashes) if store.load(photo)]

    store = Photos(dealer.folder, free_bytes=free_bytes)
    hashes = [store.save(bytes([number]) * 100) for number in range(70)]
    assert kept() == list(range(9, 70))

    room = 0  # something else has filled it, and no photograph is being taken
    runtime = Runtime(dealer.table, Devices(), store)
    store.take_stock().result()
    runtime.turn()
    assert kept() == list(range(70 - NEWEST_KEPT, 70))


def test_a_photograph_is_served_only_while_it_matches_its_hash(tmp_path):
    store = Photos(tmp_path)
    photo = store.save(b"dice")
    assert (photo, store.load(photo)) == (hashlib.sha256(b"dice").hexdigest(), b"dice")
    next(tmp_path.rglob("*.jpg")).write_bytes(b"other dice")
    assert store.load(photo) is None
    assert store.load("../journal") is None
