import pytest

from tests.ui.driver import driven_window


@pytest.fixture(scope="session")
def user():
    """Someone at a real window, which all tests share. Each test opens what it needs in it."""
    with driven_window() as user:
        yield user
