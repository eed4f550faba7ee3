"""The time of day. It imports nothing, so that kernels and plain Python can both use it."""

HOURS_A_DAY = 24.0


def hour_of_day(start_hour: float, day_length: float, time: float) -> float:
    return (start_hour + HOURS_A_DAY * time / day_length) % HOURS_A_DAY
