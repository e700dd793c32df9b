import pytest
from programs import GAME, run


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A folder with a game, and a network of each kind that Tengen reads."""
    folder = tmp_path_factory.mktemp("samples")
    (folder / "games.sgf").write_text(GAME)
    run(folder, "tengen-train samples .")
    return folder
