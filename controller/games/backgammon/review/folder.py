"""The folder beside a match file that keeps its review, so that it can be carried on."""

import hashlib
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from controller.devices.scenes import BoardScene, Corners
from controller.files.disk import lock, replace_durably
from controller.games.backgammon.review.sheet import Corrections
from controller.refusal import Refused

_SAMPLE_BYTES = 1 << 20  # of each video, by which it is known again under any name


class SavedReview(Struct):
    videos: list[str]  # their fingerprints
    history: list[Corrections]  # the last is in force
    undone: list[Corrections] = []
    written: list[str] = []  # digests: a match file with none of these is somebody else's
    names: tuple[str, str] | None = None  # as the command last gave them
    length: int | None = None


class SavedScenes(Struct):
    corners: Corners | None
    sizes: list[int]  # of the videos, one of which may since have been copied whole
    packed: list[bytes]
    damage: str | None = None  # why the rest of the recording could not be read

    def __iter__(self) -> Iterator[BoardScene]:
        decoder = msgspec.msgpack.Decoder(BoardScene)
        return (decoder.decode(zlib.decompress(it)) for it in self.packed)


class ReviewFolder:
    """Makes nothing on the disk until it is `held`."""

    def __init__(self, output: Path, videos: Sequence[str | Path]) -> None:
        self.output, self._path = output, output.with_name(f"{output.name}.review")
        self._videos = videos
        self.saved = SavedReview([], [Corrections()])

    @contextmanager
    def held(self) -> Iterator[None]:
        """Refuses to go on where it would spoil a file, or another video's review."""
        state = self._path / "corrections.json"
        if not self.output.parent.is_dir():
            raise Refused(f"{self.output}: there is no folder {self.output.parent}.")
        with _naming_failures():
            prints = [_fingerprint(Path(it)) for it in self._videos]
            if self._path.exists() and not state.exists():
                raise Refused(f"{self._path}: that is in the way. Move it, or give another name.")
            self.saved = (
                self._load(state) if state.exists() else SavedReview(prints, [Corrections()])
            )
            if self.saved.videos != prints:
                raise Refused(
                    f"{self._path} is the review of other videos, or of these in another order. "
                    "Give another name, or delete that folder."
                )
            self._check_ours()
            self._path.mkdir(exist_ok=True)
            try:
                descriptor = lock(self._path, self._path / "lock", wait=False)
            except BlockingIOError:
                raise Refused(f"{self.output} is being reviewed already.") from None
        try:
            self.save()
            yield
        finally:
            os.close(descriptor)
            if not (self.saved.history[1:] or self.saved.written):
                self._remove()

    def scenes(self, corners: Corners | None) -> SavedScenes | None:
        """Those that were read before, unless other corners are given now."""
        with suppress(OSError, msgspec.DecodeError):
            kept = msgspec.msgpack.decode((self._path / "scenes").read_bytes(), type=SavedScenes)
            return kept if corners in (None, kept.corners) and kept.sizes == self._sizes() else None
        return None

    def keep_scenes(self, scenes: Iterable[BoardScene], corners: Corners | None) -> SavedScenes:
        kept = SavedScenes(corners, self._sizes(), [])
        try:
            for scene in scenes:
                kept.packed.append(zlib.compress(msgspec.msgpack.encode(scene), 1))
        except Refused as refusal:  # a video that is damaged near its end has still given games
            if not kept.packed:
                raise
            kept.damage = str(refusal)
        with _naming_failures():
            replace_durably(self._path / "scenes", msgspec.msgpack.encode(kept))
        return kept

    def save(self) -> None:
        with _naming_failures():
            replace_durably(self._path / "corrections.json", msgspec.json.encode(self.saved))

    def has_written(self, text: str) -> bool:
        return _digest(text.encode()) in self.saved.written[-1:]

    def write_match(self, text: str) -> None:
        content = text.encode()
        with _naming_failures():
            # Both digests are saved first, so that a power cut leaves a file that is known.
            self.saved.written = [*self._check_ours(), _digest(content)]
            self.save()
            replace_durably(self.output, content, draft=self._path / "match.new")

    def _check_ours(self) -> list[str]:
        """The match file's digest, if there is one."""
        if not os.path.lexists(self.output):
            return []
        if not self.saved.written:
            raise Refused(f"{self.output}: a file is there already. Move it, or give another name.")
        if (digest := _digest(self.output.read_bytes())) not in self.saved.written:
            raise Refused(
                f"{self.output} was changed by another program. Move it, to have it written afresh."
            )
        return [digest]

    def _sizes(self) -> list[int]:
        return [Path(it).stat().st_size for it in self._videos]

    def _load(self, state: Path) -> SavedReview:
        try:
            return msgspec.json.decode(state.read_bytes(), type=SavedReview)
        except msgspec.DecodeError as error:
            raise Refused(
                f"{state} is damaged ({error}). Move its folder, to start anew."
            ) from None

    def _remove(self) -> None:
        """Nothing came of it, so the name is left free for another video."""
        with suppress(OSError):
            for name in "scenes", "lock", "corrections.json":
                (self._path / name).unlink(missing_ok=True)
            self._path.rmdir()


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{error.filename or 'The review'}: {error.strerror}.") from None


def _fingerprint(video: Path) -> str:
    if not video.is_file():
        raise Refused(f"{video}: {'not a file' if video.exists() else 'no such file'}.")
    with video.open("rb") as file:
        return _digest(file.read(_SAMPLE_BYTES))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
