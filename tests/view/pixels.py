"""Telling what a picture shows."""

import numpy as np


def where(picture, channel):
    """The pixels in which one of red, green and blue is bright and far outweighs the others."""
    others = np.delete(picture, channel, axis=2).max(axis=2)
    return (picture[..., channel] > 130) & (picture[..., channel] > 1.9 * others)


def red(picture):
    return where(picture, 0)


def green(picture):
    return where(picture, 1)


def changed(picture, other):
    return np.abs(picture - other).max(axis=2) > 40


def at(picture, sight, point, z=0):
    """The pixel that shows a point of the world."""
    ((x, y),) = sight.pixels_of(complex(point), z)
    return picture[int(y), int(x)]


def is_like(pixel, colour, within=45):
    return np.abs(pixel - 255 * np.array(colour)).max(axis=-1) < within
