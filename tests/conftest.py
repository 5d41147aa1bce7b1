import pytest

from harness import Sayso


@pytest.fixture
def sayso(tmp_path):
    """The built program with a throw-away HOME, searching by keyword alone."""
    return Sayso(tmp_path / "home")


@pytest.fixture
def sayso_with_model(sayso):
    """The same, searching by meaning too."""
    sayso.use_model()
    return sayso
