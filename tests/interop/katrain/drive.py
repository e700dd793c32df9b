"""Uses Tengen through KaTrain's engine, game and AI classes, without its window."""

import shlex
import sys
import time
from collections.abc import Callable

from katrain.core.ai import generate_ai_move
from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import (
    AI_DEFAULT,
    AI_SIMPLE_OWNERSHIP,
    AI_WEIGHTED,
    OUTPUT_ERROR,
    OUTPUT_INFO,
)
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game
from pysgf import Move

PATIENCE_SECONDS = 120


class Host(KaTrainBase):
    """Stands in for the window, and keeps what it would show as errors."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        super().__init__(force_package_config=True)

    def log(self, message: str, level: int = OUTPUT_INFO) -> None:
        if level == OUTPUT_ERROR:
            self.errors.append(message)


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "the engine did not answer"
        time.sleep(0.01)


def exercise(host: Host, engine: KataGoEngine) -> None:
    game = Game(host, engine, game_properties={"SZ": 9, "KM": -30, "RU": "japanese"})
    node = game.play(Move.from_gtp("E5", "B"))
    wait_until(lambda: node.analysis_complete)
    # White is to move and far behind, and KaTrain wants Black's view.
    assert node.winrate > 0.7 and node.score > 10, (node.winrate, node.score)
    assert (len(node.ownership), len(node.policy), node.policy[40]) == (81, 82, -1)
    assert node.candidate_moves[0]["pointsLost"] < 10

    # Pondering reports as it goes, and another query is answered beside it.
    node.analyze(engine, ponder=True, time_limit=False)
    wait_until(lambda: node.root_visits > 1000)
    reply = game.play(Move.from_gtp("C3", "W"))
    wait_until(lambda: reply.analysis_complete)
    engine.stop_pondering()
    wait_until(engine.is_idle)

    # These need the best move, the policy and each move's ownership.
    for mode in [AI_DEFAULT, AI_WEIGHTED, AI_SIMPLE_OWNERSHIP]:
        move, _ = generate_ai_move(game, mode, host.config(f"ai/{mode}"))
        assert not move.is_pass, mode
    print(game.root.sgf())


def main() -> None:
    host = Host()
    command = f"exec {shlex.quote(sys.argv[1])} analysis --seed 1"
    settings = {**host.config("engine"), "backend": "custom", "altcommand": command}
    engine = KataGoEngine(host, settings)
    try:
        exercise(host, engine)
    finally:
        errors = list(host.errors)
        engine.shutdown()
    assert not errors, errors


if __name__ == "__main__":
    main()
