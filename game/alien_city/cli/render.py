"""`alien-city render`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from alien_city.atomic import check_writable
from alien_city.cli.options import (
    DEFAULT_LEVEL,
    DEFAULT_SEED,
    Assignments,
    Force,
    LeafFiles,
    load_with,
    refuse_to_replace,
    seconds_option,
    setting_in,
)
from alien_city.cli.progress import progress
from alien_city.errors import InputError
from alien_city.near_miss import quoted

if TYPE_CHECKING:
    from alien_city.simulation import Simulation
    from alien_city.view.picture import Picture

SIZE = re.compile(r"(\d{1,9})\s*[x,\N{MULTIPLICATION SIGN}]\s*(\d{1,9})", re.IGNORECASE)
SIZES = dict.fromkeys((".png", ".jpg", ".jpeg"), "1920x1080") | {
    ".mp4": "1280x720",
    ".gif": "640x360",
}
FRAME_RATES = {".mp4": 30, ".gif": 20}
FASTEST_GIF = 50  # frames a second. Browsers slow a faster one down.
DEFAULT_AT_S = 60.0
LONGEST_CLIP_S, HIGHEST_SPEED = 3600, 10_000


def _option(metavar: str, meaning: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=meaning, **more)


def render(
    output: Annotated[Path, _option("FILE", "A .png, .jpg, .mp4 or .gif.", "-o", "--output")],
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help="A level's name or file, or a saved run (.npz).")
    ] = DEFAULT_LEVEL,
    at: Annotated[
        float | None,
        seconds_option("The simulated time of the first frame: 60, or a saved run's own."),
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="By default 1.")] = None,
    assignments: Assignments = None,
    leaves: LeafFiles = None,
    size: Annotated[str | None, _option("WxH", "In pixels. By default, as suits the file.")] = None,
    camera: Annotated[
        str, _option("NAME", "overview, orbit, above, street, chase or driver.")
    ] = "overview",
    place: Annotated[
        str | None, _option("CELL", "For orbit, above and street: a name, or COLUMN,ROW.")
    ] = None,
    car: Annotated[int | None, _option("ROW", "For chase and driver: the car to follow.")] = None,
    pedestrian: Annotated[int | None, _option("ROW", "Or the pedestrian.")] = None,
    overlay: Annotated[
        list[str] | None,
        _option("NAME", "navmesh, links, solids, rays, congestion or accidents. Repeatable."),
    ] = None,
    duration: Annotated[
        float, _option("SECONDS", "How long a clip plays.", "--seconds", "--duration")
    ] = 10,
    speed: Annotated[float, _option("TIMES", "Simulated seconds in each of a clip's.")] = 1,
    fps: Annotated[
        int | None, typer.Option(min=1, max=120, help="By default 30, and 20 for a GIF.")
    ] = None,
    quality: Annotated[str, _option("NAME", "low, medium or high.")] = "high",
    force: Force = False,
) -> None:
    """Write a picture or a clip of a city, with no window."""
    if (suffix := output.suffix.lower()) not in SIZES:
        raise InputError(f"Cannot write {output}. End the name with .png, .jpg, .mp4 or .gif.")
    size = SIZES[suffix] if size is None else size
    if not (sides := SIZE.fullmatch(size.strip())):
        raise InputError(f"--size needs a width and a height, as in 1280x720, not {quoted(size)}.")
    for name, value, most in (
        ("seconds", duration, LONGEST_CLIP_S),
        ("speed", speed, HIGHEST_SPEED),
    ):
        if not 0 < value <= most:
            raise InputError(f"--{name} needs a number above 0 and up to {most:,}, not {value:g}.")
    if suffix == ".gif" and (fps or 0) > FASTEST_GIF:
        raise InputError(f"A GIF has at most {FASTEST_GIF} frames a second. Lower --fps.")
    check_writable(output)
    if not force:
        refuse_to_replace(output)

    from alien_city.cli.stepping import in_stretches
    from alien_city.view.clips import find_ffmpeg, write_clip
    from alien_city.view.directing import Shot
    from alien_city.view.photographer import Photographer, check_overlays

    # All that can be refused is, before a long run leads up to the first frame.
    shot, overlays = Shot(camera, place, car, pedestrian), overlay or []
    check_overlays(overlays)
    if suffix in FRAME_RATES:
        find_ffmpeg()
    photographer = Photographer((int(sides[1]), int(sides[2])), quality)
    sim, at = _simulation(level, seed, assignments, at, leaves or [])
    shot.piece_in(sim.level)
    photographer.set_up(sim, overlays)
    for _ in in_stretches(sim, at - sim.time):
        pass
    if suffix in FRAME_RATES:
        rate, began = fps or FRAME_RATES[suffix], sim.time
        count = max(round(duration * rate), 1)
        frames = photographer.frames(sim, shot, overlays, count, 1 / rate, speed)
        write_clip(output, _counted(frames, count), photographer.size, rate)
        when = f"from {began:,g} to {began + duration * speed:,g} s"
    else:
        photographer.picture(sim, shot, overlays).save(output)
        when = f"at {sim.time:,g} s"
    photographer.close()
    typer.echo(f"Wrote {output}: {sim.level.name} {when}.")


def _simulation(
    source: str,
    seed: int | None,
    assignments: list[str] | None,
    at: float | None,
    leaves: list[Path],
) -> tuple["Simulation", float]:
    """One that has not yet passed the first frame, and that frame's time."""
    from alien_city.cli.stepping import in_stretches, made_ready
    from alien_city.simulation import Simulation

    if Path(source).suffix.lower() != ".npz":
        city, seed = load_with(source, assignments), DEFAULT_SEED if seed is None else seed
        sim = made_ready(Simulation(city, seed, leaves=leaves))
        return sim, DEFAULT_AT_S if at is None else at
    if seed is not None:
        raise InputError(f"{source} is a saved run, which has its seed. Leave out --seed.")
    sim = made_ready(Simulation.load(source, leaves=leaves))
    at = sim.time if at is None else at
    if at < sim.time:
        sim = Simulation.repeat(sim.record(), leaves=sim.trees.leaves)
    if assignments:  # only now, so that the run so far is the saved one
        for _ in in_stretches(sim, at - sim.time):
            pass
        sim.change(**dict(map(setting_in, assignments)))
    return sim, at


def _counted(frames: Iterator["Picture"], count: int) -> Iterator["Picture"]:
    with progress(f"Drawing {count:,} frames", quiet_s=0) as report:
        for number, frame in enumerate(frames):
            report(number / count)
            yield frame
