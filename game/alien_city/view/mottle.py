"""Noise for the shaders."""

import numpy as np
import panda3d.core as p3d

SEED = 7
MOTTLE_PX = 256


def mottle() -> p3d.Texture:
    """Smooth noise that tiles, for the ground's colours and the clouds."""
    random = np.random.default_rng(SEED)
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(MOTTLE_PX, 1 / MOTTLE_PX)] * 2))
    channels = []
    for longest, falloff in ((3, 2.0), (6, 1.7), (24, 1.2)):
        spectrum = np.fft.fft2(random.normal(size=waves.shape)) / (waves + longest) ** falloff
        noise = np.fft.ifft2(spectrum).real
        channels.append(0.5 + (noise - noise.mean()) / (6 * noise.std()))
    texture = p3d.Texture("mottle")
    texture.setup_2d_texture(MOTTLE_PX, MOTTLE_PX, texture.T_unsigned_byte, texture.F_rgb8)
    pixels = (255 * np.dstack(channels).clip(0, 1)).astype(np.uint8)
    texture.set_ram_image_as(pixels.tobytes(), "RGB")
    texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
    return texture
