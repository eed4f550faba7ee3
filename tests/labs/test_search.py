import heapq
import itertools
import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from alien_city import InputError
from alien_city.labs.search import ALGORITHMS, Graph, Terrain
from alien_city.labs.search.experiment import run_experiment, summarise
from alien_city.labs.search.terrain import COSTS, WALL


def drawn(picture):
    return Terrain([["0123#".index(cell) for cell in row] for row in picture.split()])


def cells(terrain, nodes):
    return list(map(tuple, terrain.cells_of(nodes).tolist()))


def grid_links(kinds):
    """Written apart from the terrain's own."""
    rows, columns = kinds.shape
    return [
        (row * columns + column, y * columns + x, COSTS[kinds[y, x]])
        for row, column in np.argwhere(kinds != WALL).tolist()
        for x, y in [(column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row)]
        if 0 <= x < columns and 0 <= y < rows and kinds[y, x] != WALL
    ]


def random_case(seed):
    """A terrain with walls, or a graph with costs of any size, some 0 and some links double."""
    random = np.random.default_rng(seed)
    if seed % 2:
        kinds = random.choice(5, (13, 17), p=[0.4, 0.15, 0.1, 0.1, 0.25])
        return Terrain(kinds).graph, grid_links(kinds), random
    places = random.normal(size=60) + 1j * random.normal(size=60)
    sources, targets = random.integers(60, size=(2, 200))
    costs = abs(places[sources] - places[targets]) * random.lognormal(0, seed % 3, 200)
    costs[: seed % 8] = 0
    costs = costs.astype(np.float32).tolist()
    links = list(zip(sources.tolist(), targets.tolist(), costs, strict=True))
    return Graph(places, sources, targets, costs), links, random


@pytest.mark.parametrize("seed", range(16))
def test_paths_are_real_and_as_cheap_as_scipys_or_within_w_times(seed):
    graph, links, random = random_case(seed)
    cheapest = {link[:2]: link[2] for link in sorted(links, key=lambda link: -link[2])}
    count = len(graph.places)
    matrix = csr_array((list(cheapest.values()), np.transpose(list(cheapest))), (count, count))
    best, fewest = dijkstra(matrix), dijkstra(matrix, unweighted=True)
    for (start, goal), w in zip(
        random.integers(count, size=(30, 2)), itertools.cycle([1, 1.3, 5, 40]), strict=False
    ):
        found = {name: graph.search(start, goal, name, w) for name in ALGORITHMS}
        for path, cost, expanded in found.values():
            assert len(set(expanded)) == len(expanded)
            if best[start, goal] == math.inf:
                assert (list(path), cost) == ([], math.inf)
                assert set(expanded) == set(np.flatnonzero(best[start] < math.inf))
            else:
                assert (path[0], path[-1]) == (expanded[0], expanded[-1]) == (start, goal)
                assert cost == pytest.approx(sum(map(cheapest.get, itertools.pairwise(path))))
        assert found["uniform-cost"].cost == pytest.approx(best[start, goal])
        assert found["a-star"].cost == pytest.approx(best[start, goal])
        assert found["weighted-a-star"].cost <= w * best[start, goal] * (1 + 1e-9)
        if best[start, goal] < math.inf:
            assert len(found["breadth-first"].path) - 1 == fewest[start, goal]


@pytest.mark.parametrize("w", [0, 1, 1.25, 5])
def test_the_order_of_expansion_is_that_of_a_plain_priority_queue(w):
    kinds = np.random.default_rng(5).integers(4, size=(30, 30))
    onward = {node: list(run) for node, run in itertools.groupby(grid_links(kinds), lambda x: x[0])}
    serial, spent, order, goal = itertools.count(), {0: 0}, [], 25 * 30 + 20
    waiting = [(0, next(serial), 0)]
    while goal not in order:
        *_, node = heapq.heappop(waiting)
        if node not in order:
            order.append(node)
            for _, target, cost in onward[node]:
                if target not in order and spent[node] + cost < spent.get(target, math.inf):
                    spent[target] = spent[node] + cost
                    left = abs(target // 30 - 25) + abs(target % 30 - 20)
                    heapq.heappush(waiting, (spent[target] + w * left, next(serial), target))
    algorithm = "weighted-a-star" if w else "uniform-cost"
    assert list(Terrain(kinds).search((0, 0), (20, 25), algorithm, w or 1).expanded) == order


def test_neighbours_come_north_east_south_west():
    terrain = drawn("000 000 000")
    found = terrain.search((1, 1), (0, 1), "breadth-first")
    assert cells(terrain, found.expanded) == [(1, 1), (1, 0), (2, 1), (1, 2), (0, 1)]


def test_each_ground_has_its_cost_and_the_start_is_free():
    terrain = drawn("30123")
    assert [terrain.search((0, 0), (goal, 0)).cost for goal in range(5)] == [0, 1, 6, 16, 31]


def test_weighted_a_star_wades_in_where_a_star_goes_round():
    terrain = drawn("010 000")
    assert terrain.search((0, 0), (2, 0), "a-star").cost == 4
    assert terrain.search((0, 0), (2, 0), "weighted-a-star").cost == 6


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: drawn("00").search((0, 0), (2, 0)), r"no cell \(2, 0\)"),
        (lambda: drawn("00").search((0, 0), (1, 0), "astar"), "Did you mean 'a-star'"),
        (lambda: drawn("00").search((0, 0), (1, 0), w=math.nan), "from 1 to 1000"),
        (lambda: drawn("00").graph.search(0, -1), "no node -1"),
        (lambda: Terrain([[5]]), "from 0 to 4"),
        (lambda: Graph([0, 1], [0], [2], [1]), "names node 2"),
        (lambda: Graph([0, 1], [0], [1], [-1]), "0 or more"),
        (lambda: Graph([0, 1], [0], [1], [1, 2]), "as many"),
        (lambda: run_experiment(drawn("##")), "nothing to search"),
    ],
)
def test_a_mistake_gets_a_message(act, message):
    with pytest.raises(InputError, match=message):
        act()


@pytest.mark.parametrize(
    "content",
    [
        b"0 1 2\n3 # 0\n",
        b"012\n3#0",
        b"\xef\xbb\xbf0,1,2,\r\n\r\n3,#,0,\r\n,,,\r\n",
        b'"0";"1";"2"\r"3";"#";"0"',
        "  0\t1\t2 \n3\t#\t0\n".encode("utf-16"),
    ],
)
def test_a_terrain_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "é 1.txt").write_bytes(content)
    Terrain.load(tmp_path / "é 1.txt").save(tmp_path / "again.txt")
    assert (tmp_path / "again.txt").read_text() == "0 1 2\n3 # 0\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n \n", "is empty"),
        (b"0 1\n\n0 7\n", "line 3: '7' is no kind of ground"),
        (b"01\n0x\n", "line 2: 'x' is no kind"),
        (b"1 10\n10 1\n", "line 1: '10' is no kind"),
        (b"0,,1\n0,1,\n", "line 1: a cell is empty"),
        (b"0 1 2\n0 1\n", "line 2: this row has 2 cells, and the first has 3"),
        (b"0" * 1025, "limit of 1024"),
        (b"0\n" * 1025, "line 1025: .* limit of 1024"),
        (b"\x89PNG\r\n", "line 1: .* is no kind"),
    ],
)
def test_a_bad_terrain_gets_its_line_and_cause(tmp_path, content, message):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        Terrain.load(tmp_path / "bad.txt")


def test_the_experiment_ranks_the_searches_as_the_textbooks_do():
    terrain = Terrain.load()
    experiment = run_experiment(terrain)
    assert (terrain.kinds.shape, len(experiment.trials)) == ((42, 42), 8400)
    assert len({trial[:7] for trial in experiment.trials}) == 8400
    for _, _, distance, x, y, to_x, to_y, cost, _ in experiment.trials:
        assert abs(x - to_x) + abs(y - to_y) == distance <= cost < math.inf
    wide, uniform, star, weighted = summarise(experiment.trials)[-4:]
    assert (star.distance, star.pairs) == (40, 100)
    assert uniform.mean_cost == star.mean_cost < weighted.mean_cost < wide.mean_cost
    assert weighted.mean_expanded < star.mean_expanded < uniform.mean_expanded < wide.mean_expanded
    costs = [trial.cost for trial in experiment.trials[-400:] if trial.algorithm == "a-star"]
    assert (star.mean_cost, star.sd_cost) == pytest.approx((np.mean(costs), np.std(costs, ddof=1)))
    sweep = {row.w: row[4:] for row in summarise(experiment.sweep)}
    assert (sweep[1], sweep[5]) == (star[4:], weighted[4:])


def test_a_small_terrain_gives_all_the_pairs_that_are_joined():
    rows = summarise(run_experiment(drawn("00000#0")).trials)
    assert {row.distance: row.pairs for row in rows} == {0: 6, 2: 6, 4: 2}
