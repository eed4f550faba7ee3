"""Shader programs, put together from the files in glsl/."""

from functools import cache
from pathlib import Path

import panda3d.core as p3d

SOURCES = Path(__file__).parent / "glsl"


@cache
def _source(name: str) -> str:
    return (SOURCES / f"{name}.glsl").read_text(encoding="utf-8")


def program(vertex: list[str], fragment: list[str], **constants: int) -> p3d.Shader:
    """Each stage is common.glsl and then the named files, with `constants` defined."""
    head = "#version 330 core\n"
    head += "".join(f"#define {name.upper()} {value}\n" for name, value in constants.items())

    def stage(names: list[str]) -> str:
        return head + "".join(map(_source, ["common", *names]))

    return p3d.Shader.make(p3d.Shader.SL_GLSL, stage(vertex), stage(fragment))
