import hashlib

from controller.files.photos import Photos


def test_the_oldest_photographs_make_room_under_the_cap(tmp_path):
    store = Photos(tmp_path, cap_bytes=250)
    hashes = [store.save(bytes([n]) * 100) for n in range(4)]
    assert [store.load(each) is not None for each in hashes] == [False, False, True, True]
    restarted = Photos(tmp_path, cap_bytes=250)
    restarted.take_stock().result()
    restarted.save(b"after a restart" * 6)
    assert len(list(tmp_path.rglob("*.jpg"))) == 2


def test_a_photograph_is_served_only_while_it_matches_its_hash(tmp_path):
    store = Photos(tmp_path)
    photo = store.save(b"dice")
    assert (photo, store.load(photo)) == (hashlib.sha256(b"dice").hexdigest(), b"dice")
    next(tmp_path.rglob("*.jpg")).write_bytes(b"other dice")
    assert store.load(photo) is None
    assert store.load("../journal") is None
