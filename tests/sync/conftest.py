import pytest

from sync.machines import Machine


@pytest.fixture
def machine(tmp_path):
    """Makes a machine by its user's login, and stops any hub at the end."""
    made = []

    def make(login):
        made.append(Machine(tmp_path / login))
        made[-1].env["USER"] = login
        return made[-1]

    yield make
    for each in made:
        each.stop()


@pytest.fixture
def team(machine):
    """A hub that founded the project, and two who have joined it."""
    hub, one, two = machine("founder"), machine("one"), machine("two")
    hub.add("we use pnpm, never npm")
    one.join(hub)
    two.join(hub)
    return hub, one, two
