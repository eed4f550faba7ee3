"""BehaviorTree.CPP's nodes as plain objects that keep their own state and halt their children."""

from alien_city.behavior.status import FAILURE, RUNNING, SKIPPED, SUCCESS

CHAINS = ("Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "SequenceWithMemory")
MAPPINGS = {
    "Inverter": {SUCCESS: FAILURE, FAILURE: SUCCESS},
    "ForceSuccess": {FAILURE: SUCCESS},
    "ForceFailure": {SUCCESS: FAILURE},
    "KeepRunningUntilFailure": {SUCCESS: RUNNING, SKIPPED: RUNNING},
    "SubTree": {},
}


class Moment:
    def __init__(self, answers, now_ms):
        self.answers, self.now_ms = answers, now_ms
        self.ticked, self.statuses = [], {}


class Model:
    def __init__(self, tag, *children, **ports):
        self.tag, self.children, self.ports = tag, children, ports
        self.index, self.outcome = 0, None
        self.halt()

    def halt(self):
        self.is_running, self.started_ms, self.count, self.finished = False, None, 0, {}
        if self.tag != "SequenceWithMemory":
            self.index = 0
        for child in self.children:
            child.halt()

    def tick(self, moment):
        if self.started_ms is None:
            self.started_ms = moment.now_ms
        if self.tag in CHAINS:
            status = self._chain(moment)
        elif self.tag in MAPPINGS:
            status = self.children[0].tick(moment)
            status = MAPPINGS[self.tag].get(status, status)
        else:
            status = getattr(self, f"_{self.tag.lower()}")(moment)
        if status != RUNNING:
            self.halt()
        self.is_running, moment.statuses[self] = status == RUNNING, status
        return status

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def xml(self, subtrees):
        inside = "".join(child.xml(subtrees) for child in self.children)
        if self.tag == "SubTree":
            name = f"Part{len(subtrees)}"
            subtrees[name] = inside
            return f'<SubTree ID="{name}"/>'
        ports = "".join(f' {port}="{value}"' for port, value in self.ports.items())
        return f"<{self.tag}{ports}>{inside}</{self.tag}>"

    def _is_past(self, moment, port):
        return moment.now_ms >= self.started_ms + self.ports[port]

    def _act(self, moment):
        moment.ticked.append(self.ports["slot"])
        return moment.answers[self.ports["slot"]]

    def _ask(self, moment):
        return SUCCESS if self._act(moment) == SUCCESS else FAILURE

    def _alwayssuccess(self, moment):
        return SUCCESS

    def _alwaysfailure(self, moment):
        return FAILURE

    def _sleep(self, moment):
        return SUCCESS if self._is_past(moment, "msec") else RUNNING

    def _delay(self, moment):
        return self.children[0].tick(moment) if self._is_past(moment, "delay_msec") else RUNNING

    def _timeout(self, moment):
        is_late = self.ports["msec"] > 0 and self._is_past(moment, "msec")
        return FAILURE if is_late else self.children[0].tick(moment)

    def _runonce(self, moment):
        if self.outcome is not None:
            return SKIPPED if self.ports["then_skip"] else self.outcome
        status = self.children[0].tick(moment)
        self.outcome = status if status in (SUCCESS, FAILURE) else None
        return status

    def _loop(self, moment, rounds, goes_on_after):
        while rounds == -1 or self.count < rounds:
            was_running = self.children[0].is_running
            status = self.children[0].tick(moment)
            if status != goes_on_after:
                return status
            self.count += 1
            if rounds == -1 and not was_running:
                return RUNNING
        return goes_on_after

    def _repeat(self, moment):
        return self._loop(moment, self.ports["num_cycles"], SUCCESS)

    def _retryuntilsuccessful(self, moment):
        return self._loop(moment, self.ports["num_attempts"], FAILURE)

    def _chain(self, moment):
        carry_on = FAILURE if self.tag.endswith("Fallback") else SUCCESS
        is_reactive = self.tag.startswith("Reactive")
        if is_reactive:
            self.index = self.count = 0
        while self.index < len(self.children):
            child = self.children[self.index]
            status = child.tick(moment)
            if status not in (carry_on, SKIPPED):
                for other in self.children:
                    if is_reactive and other is not child:
                        other.halt()
                return status
            self.index += 1
            self.count += status == SKIPPED
        self.index = 0
        return SKIPPED if self.count == len(self.children) else carry_on

    def _ifthenelse(self, moment):
        if self.index == 0:
            status = self.children[0].tick(moment)
            if status == RUNNING or (status == FAILURE and len(self.children) == 2):
                return status
            self.index = 1 if status == SUCCESS else 2
        return self.children[self.index].tick(moment)

    def _whiledoelse(self, moment):
        status = self.children[0].tick(moment)
        if status == RUNNING or (status == FAILURE and len(self.children) == 2):
            return status
        chosen = self.children[1 if status == SUCCESS else 2]
        for other in self.children[1:]:
            if other is not chosen:
                other.halt()
        return chosen.tick(moment)

    def _parallel(self, moment):
        count, skipped = len(self.children), 0
        given = self.ports["success_count"], self.ports["failure_count"]
        to_succeed, to_fail = (max(count + each + 1, 0) if each < 0 else each for each in given)
        for child in self.children:
            if child not in self.finished:
                status = child.tick(moment)
                skipped += status == SKIPPED
                if status in (SUCCESS, FAILURE):
                    self.finished[child] = status
            successes = list(self.finished.values()).count(SUCCESS)
            failures = len(self.finished) - successes
            if successes + (skipped if given[0] < 0 else 0) >= to_succeed:
                return SUCCESS
            if count - failures < to_succeed or failures == to_fail:
                return FAILURE
        return SKIPPED if skipped == count else RUNNING
