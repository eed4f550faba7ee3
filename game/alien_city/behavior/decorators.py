"""The code for each decorator, and for SubTree. A function returns the row at which to enter it."""

from collections.abc import Callable
from dataclasses import replace

from alien_city.behavior.blackboard import Scope
from alien_city.behavior.faults import Fault
from alien_city.behavior.instructions import IS_DUE, START_TIMER
from alien_city.behavior.models import LARGEST_NUMBER
from alien_city.behavior.nodes import FOREVER
from alien_city.behavior.program import Exits, Operand
from alien_city.behavior.sites import Site
from alien_city.near_miss import suggest

# Loops may tick this many nodes over again in one tick. Then they return RUNNING between rounds,
# and carry on in the next. Only loops jump back, so no tree can hang a step.
LOOP_ALLOWANCE = 1000
ALLOWANCE_CELL = "loop allowance"
_NOT_YET, _SUCCEEDED, _FAILED = range(3)  # a RunOnce's child


def _child(site: Site, exits: Exits, **changed: int) -> int:
    return site.children[0].compile(exits._replace(**changed))


def _keep_running_until_failure(site: Site, exits: Exits) -> int:
    again = site.keep_running(exits)
    return _child(site, exits, success=again, skipped=again)


def _loop(site: Site, exits: Exits, port: str, goes_on_after: str) -> int:
    program, child = site.program, site.children[0]
    rounds, count, done = site.port(port), site.new_cell(), getattr(exits, goes_on_after)
    allowance = site.tree.shared_cell(ALLOWANCE_CELL)
    enter, pause = program.reserve(), site.keep_running(exits)
    enter_afresh = program.set(site.strand, site.number, enter)
    # An endless loop begins one round a tick. Any other runs as many as it is allowed.
    endless = child.if_running(enter_afresh, pause)
    charged = program.if_less(allowance, 0, pause, child.if_running(enter_afresh, enter))
    counted = program.if_less(
        count, rounds, program.add(allowance, -child.node.size, charged), done
    )
    again = program.if_equal(rounds, FOREVER, endless, counted)
    program.fill(enter, _child(site, exits, **{goes_on_after: program.add(count, 1, again)}))
    tick = program.if_equal(rounds, FOREVER, enter, program.if_less(count, rounds, enter, done))
    return site.if_running(tick, program.set(count, 0, tick))


def wait(site: Site, exits: Exits, milliseconds: Operand, then: int) -> int:
    timer = site.new_cell()
    check = site.program.emit(IS_DUE, timer, to=(site.keep_running(exits), then))
    return site.if_running(check, site.program.do(START_TIMER, timer, milliseconds, then=check))


def _timeout(site: Site, exits: Exits) -> int:
    program, timer, limit = site.program, site.new_cell(), site.port("msec")
    child = _child(site, exits)
    timed = program.do(START_TIMER, timer, limit, then=child)
    start = program.if_less(0, limit, timed, program.set(timer, LARGEST_NUMBER, child))
    return site.if_running(program.emit(IS_DUE, timer, to=(child, exits.failure)), start)


def _run_once(site: Site, exits: Exits) -> int:
    program, outcome = site.program, site.new_cell()
    child = _child(
        site,
        exits,
        success=program.set(outcome, _SUCCEEDED, exits.success),
        failure=program.set(outcome, _FAILED, exits.failure),
    )
    as_before = program.if_equal(outcome, _SUCCEEDED, exits.success, exits.failure)
    later = program.if_equal(site.port("then_skip"), 0, as_before, exits.skipped)
    return program.if_equal(outcome, _NOT_YET, child, later)


def _subtree(site: Site, exits: Exits) -> int:
    node = site.node
    scope = Scope(site.tree.layout, node.ports, site.scope, node)
    entry = _child(replace(site, scope=scope), exits)
    for port in node.ports.keys() - scope.cells.keys() - node.declared_ports:
        message = f"{node.label} does not use a key {port}. {suggest(port, scope.cells)}"
        site.tree.faults.append(Fault(node.place, message))
    return entry


DECORATORS: dict[str, Callable[[Site, Exits], int]] = {
    "Inverter": lambda site, to: _child(site, to, success=to.failure, failure=to.success),
    "ForceSuccess": lambda site, to: _child(site, to, failure=to.success),
    "ForceFailure": lambda site, to: _child(site, to, success=to.failure),
    "KeepRunningUntilFailure": _keep_running_until_failure,
    "Repeat": lambda site, to: _loop(site, to, "num_cycles", "success"),
    "RetryUntilSuccessful": lambda site, to: _loop(site, to, "num_attempts", "failure"),
    "Delay": lambda site, to: wait(site, to, site.port("delay_msec"), _child(site, to)),
    "Timeout": _timeout,
    "RunOnce": _run_once,
    "SubTree": _subtree,
}
