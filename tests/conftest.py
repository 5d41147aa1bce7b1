import tempfile
from pathlib import Path

import pytest

from harness import Sayso
from postgres import Postgres


@pytest.fixture
def sayso(tmp_path):
    """The built program with a throw-away HOME, searching by keyword alone."""
    return Sayso(tmp_path / "home")


@pytest.fixture
def sayso_with_model(sayso):
    """The same, searching by meaning too."""
    sayso.use_model()
    return sayso


@pytest.fixture
def postgres():
    """A running PostgreSQL with an empty database."""
    with tempfile.TemporaryDirectory() as folder:
        database = Postgres(Path(folder)).start()
        yield database
        if database.is_running:
            database.crash()
