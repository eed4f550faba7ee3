"""Saving what the window shows."""

import itertools
import time
from pathlib import Path

import panda3d.core as p3d
from platformdirs import user_pictures_path

from alien_city.atomic import make_folder
from alien_city.view.picture import Picture


def save_screenshot(output: p3d.GraphicsOutput) -> Path:
    """The last frame drawn, as a new file among the user's pictures."""
    folder, stamp = user_pictures_path() / "Alien City", time.strftime("%Y-%m-%d %H.%M.%S")
    make_folder(folder)
    names = (f"{stamp} ({copy}).png" if copy > 1 else f"{stamp}.png" for copy in itertools.count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    Picture.of(output).save(path)
    return path
