"""The nodes that wait to be expanded: the lowest priority first, and of equals the oldest.

A search's priorities lie close together and mostly come in order, so an entry joins the end of a
bucket, in constant time. One that would be out of order there goes into a binary heap instead.
"""

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.tables import NONE, Long, Table, new_row, new_table

BUCKETS = 64  # a ring, and a power of two


class Entry:
    priority: float
    node: int
    next: int  # in its bucket


class Bucket:
    first: int
    last: int


class Tally:
    added: Long
    in_buckets: Long
    in_heap: Long
    lowest_bucket: Long
    buckets_per_priority: float


class Frontier(Bundle):
    entries: Table[Entry]  # in the order of their coming
    buckets: Table[Bucket]
    heap: Table[int]
    tally: Tally


def new_frontier(most_entries: int) -> Frontier:
    return Frontier(
        entries=new_table(Entry, most_entries),
        buckets=new_table(Bucket, BUCKETS),
        heap=new_table(int, most_entries),
        tally=new_row(Tally),
    )


@kernel
def clear(frontier: Frontier, spread: float) -> None:
    """`spread` is how far apart the waiting priorities can be. It affects only the speed."""
    tally = frontier.tally
    tally.added = tally.in_buckets = tally.in_heap = tally.lowest_bucket = 0
    tally.buckets_per_priority = (BUCKETS - 2) / spread if spread > 0 else 0.0
    for bucket in range(BUCKETS):
        frontier.buckets[bucket].first = NONE


@inlined_kernel
def is_empty(frontier: Frontier) -> bool:
    return frontier.tally.in_buckets + frontier.tally.in_heap == 0


@inlined_kernel
def _is_before(frontier: Frontier, entry: int, other: int) -> bool:
    mine, theirs = frontier.entries[entry].priority, frontier.entries[other].priority
    return mine < theirs or (mine == theirs and entry < other)


@kernel
def _push_on_heap(frontier: Frontier, entry: int) -> None:
    place = frontier.tally.in_heap
    frontier.tally.in_heap += 1
    while place > 0 and _is_before(frontier, entry, frontier.heap[(place - 1) >> 1]):
        frontier.heap[place] = frontier.heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    frontier.heap[place] = entry


@kernel
def _pop_from_heap(frontier: Frontier) -> int:
    heap, size = frontier.heap, frontier.tally.in_heap - 1
    frontier.tally.in_heap = size
    top, sinking, place = heap[0], heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and _is_before(frontier, heap[child + 1], heap[child]):
            child += 1
        if _is_before(frontier, sinking, heap[child]):
            break
        heap[place], place = heap[child], child
    heap[place] = sinking
    return top


@inlined_kernel
def push(frontier: Frontier, node: int, priority: float) -> None:
    tally = frontier.tally
    row = tally.added
    tally.added += 1
    entry = frontier.entries[row]
    entry.priority, entry.node, entry.next = priority, node, NONE
    number = int(priority * tally.buckets_per_priority)
    bucket = frontier.buckets[number & (BUCKETS - 1)]
    if not 0 <= number - tally.lowest_bucket < BUCKETS:
        _push_on_heap(frontier, row)
        return
    if bucket.first == NONE:
        bucket.first = row
    elif frontier.entries[bucket.last].priority <= priority:
        frontier.entries[bucket.last].next = row
    else:
        _push_on_heap(frontier, row)
        return
    bucket.last = row
    tally.in_buckets += 1


@inlined_kernel
def pop(frontier: Frontier) -> int:
    tally = frontier.tally
    if tally.in_buckets == 0:
        entry = frontier.entries[_pop_from_heap(frontier)]
        tally.lowest_bucket = int(entry.priority * tally.buckets_per_priority)
        return entry.node
    while frontier.buckets[tally.lowest_bucket & (BUCKETS - 1)].first == NONE:
        tally.lowest_bucket += 1
    bucket = frontier.buckets[tally.lowest_bucket & (BUCKETS - 1)]
    if tally.in_heap > 0 and _is_before(frontier, frontier.heap[0], bucket.first):
        return frontier.entries[_pop_from_heap(frontier)].node
    entry = frontier.entries[bucket.first]
    bucket.first = entry.next
    tally.in_buckets -= 1
    return entry.node
