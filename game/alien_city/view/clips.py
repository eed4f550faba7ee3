"""Writing frames as an MP4 or a GIF, with the ffmpeg that imageio-ffmpeg brings."""

import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from alien_city.atomic import atomic_write
from alien_city.extras import require
from alien_city.view.picture import Picture

# H.264 in the form that every browser plays, which needs even sides.
MP4 = [
    *("-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"),
    *("-c:v", "libx264", "-crf", "19", "-colorspace", "bt709", "-movflags", "+faststart"),
]
# A fixed dither leaves what stands still the same from frame to frame, and so costs no bytes.
GIF_COLOURS = "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"
STEADY_LEVELS = 9  # of 255


def find_ffmpeg() -> str:
    return str(require("imageio_ffmpeg").get_ffmpeg_exe())


def write_clip(path: Path, frames: Iterable[Picture], size: tuple[int, int], rate: float) -> None:
    """`rate` is in frames a second. Only one frame is in memory at a time."""
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size), "-r", f"{rate}"]
    raw += ["-i", "pipe:"]
    with atomic_write(path) as scratch:
        if path.suffix.lower() == ".mp4":
            _ffmpeg([*raw, *MP4, "-f", "mp4", f"file:{scratch}"], frames)
            return
        # A GIF's colours are chosen from all its frames, so these wait in a lossless file.
        with tempfile.TemporaryDirectory(prefix=".", dir=scratch.parent) as folder:
            whole, palette = (f"file:{Path(folder) / name}" for name in ("all.nut", "palette.nut"))
            _ffmpeg([*raw, "-c:v", "ffv1", whole], _steadied(frames))
            _ffmpeg(["-i", whole, "-vf", "palettegen", "-c:v", "rawvideo", palette])
            _ffmpeg(
                ["-i", whole, "-i", palette, "-lavfi", GIF_COLOURS, "-f", "gif", f"file:{scratch}"]
            )


def _steadied(frames: Iterable[Picture]) -> Iterator[Picture]:
    """A GIF stores only the pixels that change, so those that hardly do are held as they were."""
    held = None
    for frame in frames:
        if held is None:
            held = frame.pixels.copy()
        moves = np.abs(frame.pixels.astype(np.int16) - held).max(axis=2) > STEADY_LEVELS
        held[moves] = frame.pixels[moves]
        yield Picture(held)


def _ffmpeg(arguments: list[str], frames: Iterable[Picture] = ()) -> None:
    command = [find_ffmpeg(), "-loglevel", "error", "-y", *arguments]
    with tempfile.TemporaryFile() as log:
        with (
            suppress(BrokenPipeError),  # it has stopped, and its log says why
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log) as ffmpeg,
        ):
            assert ffmpeg.stdin is not None
            for frame in frames:
                ffmpeg.stdin.write(frame.pixels.data)
        if ffmpeg.wait():
            log.seek(0)
            lines = log.read().decode(errors="replace").splitlines() or ["it was stopped"]
            raise OSError(f"ffmpeg failed: {lines[0]}")
