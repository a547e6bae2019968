"""Reading text as people save it, and writing to a disk that is full."""

import errno

import pytest

from controller.files import disk
from controller.files.text import assumed, decode
from jumpbar.settings import template
from tests.cli import jumpbar

MATCH = " 3 point match\n\n Game 1\n {} : 0          {} : 0\n  1) 31: 8/5 6/5     Wins 1 point\n"


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Søren", "cp1252"),
        ("Dvořák", "cp1250"),
        ("Наташа", "cp1251"),
        ("Νίκος", "cp1253"),
        ("محمد", "cp1256"),
        ("テーブル", "cp932"),
        ("김민수", "cp949"),
        ("一号桌", "gb18030"),
    ],
)
def test_a_code_page_is_never_assumed_in_silence(name, code_page, caplog):
    text = template().replace("€", "").replace("Table 1", name)
    for unicode in "utf-8", "utf-8-sig", "utf-16":
        assert decode(text.encode(unicode), "A file") == (text, None)
    assert not caplog.text
    guess = decode(text.encode(code_page), "A file").code_page
    assert f"{assumed(guess, 'A file')} If a name looks wrong, save it as UTF-8." in caplog.text


def test_a_transcript_s_code_page_is_told_under_its_name(tmp_path, caplog):
    (path := tmp_path / "final.mat").write_bytes(MATCH.format("Иван", "Олег").encode("cp1251"))
    jumpbar("match", "check", path)
    assert "final.mat is not Unicode, so it was read as Windows-" in caplog.text


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(disk, "_flush", full)
    with pytest.raises(OSError, match="No space"):
        disk.replace_durably(path, b"new")
    assert {it: it.read_bytes() for it in tmp_path.iterdir()} == {path: b"old"}
