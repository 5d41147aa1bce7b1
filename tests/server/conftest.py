import pytest

from server.running import Server


@pytest.fixture
def idle(sayso):
    """A server that the test starts itself. It must then end cleanly, with no fault of its own."""
    server = Server(sayso)
    yield server
    if server.process:
        assert server.stop() == 0
        assert [line for line in server.log() if line.get("status", 0) >= 500] == []


@pytest.fixture
def server(idle):
    """A running server that searches by keyword alone."""
    return idle.start()


@pytest.fixture
def server_with_model(idle):
    idle.sayso.use_model()
    return idle.start()
