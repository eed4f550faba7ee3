"""`alien-city lab NAME`: the labs, and their experiments that need no window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from alien_city.atomic import check_writable, make_folder
from alien_city.cli.options import DEFAULT_SEED, Force, QualityName, Seed, refuse_to_replace
from alien_city.cli.progress import progress, warn
from alien_city.errors import InputError
from alien_city.near_miss import quoted

if TYPE_CHECKING:
    from alien_city.labs.search import Terrain
    from alien_city.ui.activity import Activity
    from alien_city.ui.shell import Shell

MOST_PAIRS = 10_000
MOST_TURNS = 10**9
TURNS_AT_A_TIME = 2000
SCORED_GAMES = 10

TerrainFile = Annotated[
    Path | None, typer.Argument(metavar="[TERRAIN]", help="By default, the built-in terrain.")
]
Weight = Annotated[float, typer.Option("-w", metavar="W", help="Weighted A*'s weight.")]
Walls = Annotated[bool, typer.Option("--walls", help="Wall the board in. Otherwise it wraps.")]


def _open(make: Callable[["Shell"], "Activity"], what: str, quality: str | None) -> None:
    from alien_city.ui.shell import run_window

    run_window(make, what, quality)


def steering(
    agents: Annotated[int, typer.Option(min=0, help="How many to begin with.")] = 16,
    quality: QualityName = None,
) -> None:
    """Seek, flee, wander and arrive."""
    from alien_city.ui.labs.steering import SteeringLab

    _open(lambda shell: SteeringLab(shell, agents), "the steering lab", quality)


def search(terrain: TerrainFile = None, w: Weight = 5.0, quality: QualityName = None) -> None:
    """Four path searches, side by side."""
    from alien_city.labs.search.graph import check_weight

    check_weight(w)
    ground = _load_terrain(terrain)

    from alien_city.ui.labs.search import SearchLab

    _open(lambda shell: SearchLab(shell, ground, w), "the search lab", quality)


def snake(
    against: Annotated[
        str | None,
        typer.Option(metavar="BRAIN", help="Play against a brain file, or hungry or roomy."),
    ] = None,
    walls: Walls = False,
    quality: QualityName = None,
) -> None:
    """A snake that learns, and a game against it."""
    from alien_city.labs.snake import Brain

    opponent = Brain.load(against) if against else None

    from alien_city.ui.labs.snake import SnakeLab

    _open(lambda shell: SnakeLab(shell, walls, opponent), "the snake lab", quality)


def compare_searches(
    terrain: TerrainFile = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the tables and figures.")] = Path(
        "search-results"
    ),
    w: Weight = 5.0,
    pairs: Annotated[int, typer.Option(min=1, max=MOST_PAIRS, help="At each distance.")] = 100,
    farthest: Annotated[int, typer.Option(min=0, help="The last distance.")] = 40,
    seed: Seed = DEFAULT_SEED,
    force: Force = False,
) -> None:
    """Measure the four searches, with no window."""
    from alien_city.extras import require
    from alien_city.labs.search.experiment import run_experiment, summarise
    from alien_city.labs.search.graph import ALGORITHMS, check_weight
    from alien_city.labs.search.report import FIGURES, TABLES, title_of, write_report

    check_weight(w)
    ground = _load_terrain(terrain)
    require("matplotlib")
    for name in () if force else (*TABLES, *FIGURES):
        refuse_to_replace(out / name)
    with progress("Searching") as report:
        experiment = run_experiment(ground, w, pairs, farthest, seed, report)
    make_folder(out)
    write_report(experiment, out)
    summaries = summarise(experiment.trials)
    if experiment.farthest < farthest - 1 or any(row.pairs < pairs for row in summaries):
        warn(
            f"the terrain has fewer than {pairs:,} joined pairs at some distances. "
            "All that it has were used: see `pairs` in summary.csv."
        )
    typer.echo(f"{f'At distance {experiment.farthest}':24}{'cost':>16}{'nodes expanded':>22}")
    for row in summaries[-len(ALGORITHMS) :]:
        cost = f"{row.mean_cost:,.1f} +- {row.sd_cost:,.1f}"
        expanded = f"{row.mean_expanded:,.0f} +- {row.sd_expanded:,.0f}"
        typer.echo(f"{title_of(row.algorithm, w):24}{cost:>16}{expanded:>22}")
    typer.echo(f"Wrote the tables and figures of {len(experiment.trials):,} searches to {out}.")


def _load_terrain(path: Path | None) -> "Terrain":
    from alien_city.labs.search import Terrain

    return Terrain.load(path) if path else Terrain.load()


def train_snake(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="survive, hungry or roomy.")],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save the brain.")
    ] = None,
    walls: Walls = False,
    hidden: Annotated[
        str | None, typer.Option(metavar="SIZES", help="The hidden layers, as in 5,2.")
    ] = None,
    rate: Annotated[float, typer.Option(help="Adam's learning rate.")] = 0.01,
    rehearsals: Annotated[int, typer.Option(help="Steps on remembered turns, each turn.")] = 32,
    turns: Annotated[
        int | None, typer.Option(min=0, max=MOST_TURNS, help="By default, enough for the kind.")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    force: Force = False,
) -> None:
    """Train a snake's brain, with no window."""
    from alien_city.labs.snake import KINDS, Training
    from alien_city.labs.snake.training import count_of_deaths

    training = Training(kind.lower(), walls, seed, _layer_sizes(hidden), rate, rehearsals)
    if output:
        check_writable(output)
        if not force:
            refuse_to_replace(output)
    brain, done = training.brain, training.progress
    turns = KINDS[brain.kind].turns if turns is None else turns
    with progress("Training") as report:
        while done.turns < turns:
            training.run(min(TURNS_AT_A_TIME, turns - done.turns))
            report(done.turns / turns)
    shape, deaths = "-".join(map(str, brain.layers)), count_of_deaths(done.deaths)
    typer.echo(f"Trained a {brain.kind} brain ({shape}): {turns:,} turns, {deaths}.")
    if training.learned_after is None:
        typer.echo(f"It has not learned: it gets {done.exam_share:.0%} of the exam right.")
    else:
        typer.echo(
            f"It had learned after {count_of_deaths(training.learned_after)}, "
            f"on turn {done.learned_at_turn:,}."
        )
    scores = brain.scores(SCORED_GAMES, walls, seed)
    typer.echo(f"Its mean score in {SCORED_GAMES} more games is {sum(scores) / SCORED_GAMES:.1f}.")
    if output:
        brain.save(output)
        typer.echo(f"Wrote {output}.")


def _layer_sizes(text: str | None) -> list[int] | None:
    if text is None:
        return None
    try:
        return [int(size) for size in text.replace(",", " ").replace("-", " ").split()]
    except ValueError:
        raise InputError(f"--hidden needs layer sizes, as in 5,2, not {quoted(text)}.") from None


def signals(
    light: Annotated[
        Path | None, typer.Argument(metavar="[LIGHT]", help="A file of lamps. By default, five.")
    ] = None,
    quality: QualityName = None,
) -> None:
    """One large traffic light, and the editor of its cycle."""
    from alien_city.labs.signals import FIVE_LAMPS, LabLight

    loaded = LabLight(light or FIVE_LAMPS)

    from alien_city.ui.labs.signals import SignalLab

    _open(lambda shell: SignalLab(shell, loaded), "the signal lab", quality)


LABS: dict[str, Callable[..., None]] = {
    "steering": steering,
    "signals": signals,
    "search": search,
    "snake": snake,
    "compare-searches": compare_searches,
    "train-snake": train_snake,
}


def add_labs(app: typer.Typer) -> None:
    """Open a lab: steering, signals, search or snake."""
    app.info.help, app.info.no_args_is_help = add_labs.__doc__, True
    for name, command in LABS.items():
        app.command(name)(command)
