"""The scripts that set the ranks and the review's margins. `tengen` lies beside the labeller."""

import random
from pathlib import Path

import pytest
from programs import LABELLER, run

from trainer import margins, ranks

TENGEN = Path(LABELLER).with_name("tengen")


@pytest.mark.parametrize("gain", [-2, 0, 3])
def test_the_staircase_finds_how_many_ranks_a_network_has_gained(gain):
    dice = random.Random(1)

    def lead(rank, _):
        odds = 10 ** ((rank + gain + 10) * 100 / 400)
        return sum(1 if dice.random() < odds / (1 + odds) else -1 for _ in range(2))

    assert ranks.staircase(-10, range(-24, 6), 200, lead) == pytest.approx(-10 - gain, abs=0.5)


def test_the_ladder_is_read_from_the_engine_and_interpolated_as_there():
    ladder = ranks.read_ladder()
    assert ranks.name(ladder[0].dan) == "25k" and len(ladder) > 5
    for rung in ladder:
        assert ranks.setting(ladder, rung.dan) == pytest.approx(rung[1:])
    assert ranks.setting([ranks.Rung(0, 2, 1), ranks.Rung(2, 8, 9)], 1) == pytest.approx((4, 3))


def test_a_rung_is_found_from_games_and_again_from_their_folder(tmp_path):
    options = f"--new {TENGEN} --old {TENGEN} --out games --size 5 --pairs 2 --ranks 8k"
    line = run(tmp_path, f"python -m trainer.ranks {options}")
    assert line.startswith("    (Rank::kyu(8), 2.0, 0.0")
    assert len(list(tmp_path.glob("games/8k/*/*.sgf"))) == 4
    assert run(tmp_path, f"python -m trainer.ranks {options}") == line


def test_the_margin_is_the_least_that_lists_few_false_mistakes():
    suspects = [margins.Suspect(*it) for it in [(1, 0), (2.2, -3), (2.6, 2), (4, 5), (9, 8)]]
    lines = margins.table(suspects, 0.85)
    assert lines[1].split() == ["1.0", "5", "3", "1"] and "margin is 2.5 " in lines[-1]
    assert "no margin" in margins.table(suspects[:2], 0.85)[-1]


def test_the_judge_confirms_a_blunder_of_either_colour(tmp_path):
    for name, moves in [("black", ";B[aa];W[ee];B[cg]"), ("white", ";B[ee];W[aa];B[cg]")]:
        (tmp_path / "game.sgf").write_text(f"(;SZ[9]KM[7]{moves})")
        run(tmp_path, f"{TENGEN} review game.sgf --model builtin --playouts 2 --out {name}")
        options = f"{name}/game.json --judge builtin --tengen {TENGEN} --visits 4"
        last_row = run(tmp_path, f"python -m trainer.margins {options}").splitlines()[-2]
        assert last_row.split()[1:] == ["1", "1", "0"]
