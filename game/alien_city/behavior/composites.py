"""The code for each control node. A function returns the row at which to enter it."""

from itertools import accumulate

from alien_city.behavior.blackboard import Cell
from alien_city.behavior.instructions import DRAW, NO_NODE
from alien_city.behavior.program import Exits, Operand
from alien_city.behavior.sites import Site

_FINISHED = -1  # in the strand of a Parallel's child


def _chain(site: Site, exits: Exits, ticked: Cell | None, index: Cell | None = None) -> list[int]:
    """The entries of children that each lead to the next, as a Sequence's or a Fallback's do.

    `ticked` is set by any child that is not skipped, and `index` follows the child in hand.
    """
    program, entries = site.program, []
    carry_on = "failure" if site.node.model.name.endswith("Fallback") else "success"
    onward: int = getattr(exits, carry_on)
    if ticked:
        onward = program.if_equal(ticked, 0, exits.skipped, onward)
    for position, child in reversed(list(enumerate(site.children, 1))):
        if index:
            onward = program.set(index, position % len(site.node.children), onward)
        counted = program.set(ticked, 1, onward) if ticked else onward
        onward = child.compile(exits._replace(**{carry_on: counted}, skipped=onward))
        entries.append(onward)
    return entries[::-1]


def _resume(children: list[Site], entries: list[int], otherwise: int) -> int:
    for child, entry in zip(children, entries, strict=True):
        otherwise = child.if_running(entry, otherwise)
    return otherwise


def sequence_or_fallback(site: Site, exits: Exits) -> int:
    ticked = site.new_cell() if site.node.can_skip else None
    first, *others = _chain(site, exits, ticked)
    start = site.program.set(ticked, 0, first) if ticked else first
    if site.node.model.name.startswith("Reactive"):
        return start
    resume = _resume(site.children[1:], others, start)
    return start if resume == start else site.if_running(resume, start)


def sequence_with_memory(site: Site, exits: Exits) -> int:
    index, ticked = site.new_cell(), site.new_cell() if site.node.can_skip else None
    *earlier, row = _chain(site, exits, ticked, index)
    for position, entry in reversed(list(enumerate(earlier))):
        row = site.program.if_equal(index, position, entry, row)
    return site.if_running(row, site.program.set(ticked, index, row)) if ticked else row


def random_choice(site: Site, exits: Exits) -> int:
    children, draw = site.children, site.tree.shared_cell("scratch")
    weights = site.node.ports["weights"] or (1.0,) * len(children)
    assert isinstance(weights, tuple)
    entries, bounds = [child.compile(exits) for child in children], list(accumulate(weights))
    row = entries[bounds.index(bounds[-1])]
    for entry, bound in reversed(list(zip(entries[:-1], bounds[:-1], strict=True))):
        row = site.program.if_less(draw, bound, entry, row)
    return _resume(children, entries, site.program.do(DRAW, draw, 0, bounds[-1], then=row))


def _branches(site: Site, exits: Exits) -> list[int]:
    """The entries of a conditional's two branches. Without an else, that one fails."""
    return [*(branch.compile(exits) for branch in site.children[1:]), exits.failure][:2]


def if_then_else(site: Site, exits: Exits) -> int:
    (condition, *branches), entries = site.children, _branches(site, exits)
    start = condition.compile(exits._replace(success=entries[0], failure=entries[1]))
    return _resume(branches, entries[: len(branches)], start)


def while_do_else(site: Site, exits: Exits) -> int:
    condition, (then, otherwise) = site.children[0], _branches(site, exits)
    if not condition.node.can_run:
        return condition.compile(exits._replace(success=then, failure=otherwise))
    # While the condition runs, a running branch is neither ticked nor halted.
    condition, program = condition.on_own_strand(), site.program
    entry = condition.compile(
        exits._replace(
            success=program.set(condition.strand, NO_NODE, then),
            failure=program.set(condition.strand, NO_NODE, otherwise),
            running=site.if_running(exits.running, site.keep_running(exits)),
        )
    )
    return site.if_running(entry, program.set(condition.strand, NO_NODE, entry))


class _Parallel:
    def __init__(self, site: Site, exits: Exits) -> None:
        self.site, self.exits, self.program = site, exits, site.program
        self.children = [child.on_own_strand() for child in site.children]
        self.successes, self.failures, self.hopes = (site.new_cell() for _ in range(3))
        may_skip = any(child.node.can_skip for child in self.children)
        self.skips = site.new_cell() if may_skip else None  # in this tick
        self.given = site.port("success_count"), site.port("failure_count")
        self.enough_successes, self.enough_failures = map(self._threshold, self.given)

    def _threshold(self, given: Operand) -> Operand:
        """A negative count is counted back from all of the children."""
        if isinstance(given, Cell):
            return self.site.new_cell()
        return max(len(self.children) + given + 1, 0) if given < 0 else given

    def _read_threshold(self, given: Operand, threshold: Operand, then: int) -> int:
        if not isinstance(threshold, Cell):
            return then
        program = self.program
        at_least_0 = program.if_less(threshold, 0, program.set(threshold, 0, then), then)
        counted_back = program.add(threshold, len(self.children) + 1, at_least_0)
        return program.set(threshold, given, program.if_less(threshold, 0, counted_back, then))

    def _decide(self, undecided: int) -> int:
        program, exits = self.program, self.exits
        row = program.if_equal(self.failures, self.enough_failures, exits.failure, undecided)
        row = program.if_less(self.hopes, self.enough_successes, exits.failure, row)
        if self.skips:  # they count as successes towards a count that was negative
            both = self.site.tree.shared_cell("scratch")
            judge = program.if_less(both, self.enough_successes, row, exits.success)
            total = program.set(both, self.successes, program.add(both, self.skips, judge))
            row = program.if_less(self.given[0], 0, total, row)
        return program.if_less(self.successes, self.enough_successes, row, exits.success)

    def _tick_child(self, child: Site, then: int) -> int:
        program, decide = self.program, self._decide(then)
        finished = program.set(child.strand, _FINISHED, decide)
        skipped = program.set(child.strand, NO_NODE, decide)
        exits = Exits(
            failure=program.add(self.failures, 1, program.add(self.hopes, -1, finished)),
            success=program.add(self.successes, 1, finished),
            running=decide,
            skipped=program.add(self.skips, 1, skipped) if self.skips else skipped,
        )
        return program.if_equal(child.strand, _FINISHED, decide, child.compile(exits))

    def compile(self) -> int:
        program, count = self.program, len(self.children)
        row = self.site.keep_running(self.exits)
        if self.skips:
            row = program.if_equal(self.skips, count, self.exits.skipped, row)
        for child in reversed(self.children):
            row = self._tick_child(child, row)
        row = self._read_threshold(self.given[0], self.enough_successes, row)
        row = self._read_threshold(self.given[1], self.enough_failures, row)
        tick = program.set(self.skips, 0, row) if self.skips else row
        start = program.set(self.hopes, count, tick)
        for cell in (self.successes, self.failures, *(child.strand for child in self.children)):
            start = program.set(cell, 0, start)
        return self.site.if_running(tick, start)


def parallel(site: Site, exits: Exits) -> int:
    return _Parallel(site, exits).compile()


COMPOSITES = {
    **dict.fromkeys(
        ("Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback"), sequence_or_fallback
    ),
    "SequenceWithMemory": sequence_with_memory,
    "RandomChoice": random_choice,
    "IfThenElse": if_then_else,
    "WhileDoElse": while_do_else,
    "Parallel": parallel,
}
