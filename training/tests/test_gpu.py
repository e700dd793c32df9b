"""The script for a GPU machine, at a toy size on the CPU."""

import json
import shutil
import time

import pytest
from programs import LABELLER, run, start

from trainer import kit, netfile
from trainer.shape import new_network

STEP = (
    "python -m trainer.gpu step --kit kit --work work --out out --minutes 0.3 --begin start.bin "
    "--shape 1x16/8 --batch 16 --teacher-batch 25 --labels 400 --labellers 2 --first-shard 70"
)


def test_three_steps_make_a_candidate_though_one_is_stopped(samples, tmp_path):
    games, teacher = samples / "games.sgf", samples / "v17-nested.bin"
    sources = f"{games} --held-out {games} --teacher {teacher} --labeller {LABELLER}"
    assert " MB" in run(tmp_path, f"python -m trainer.gpu pack --kit kit {sources}")
    netfile.write(new_network("1x8"), "start", tmp_path / "start.bin")
    work, out = tmp_path / "work", tmp_path / "out"

    process = start(tmp_path, STEP)
    while not any(work.glob("labels/*.19.labels")) and process.poll() is None:
        time.sleep(0.05)
    process.terminate()
    assert "goes on" in process.communicate()[0]
    made = {path: path.read_bytes() for path in work.glob("labels/*.19.labels")}
    assert json.loads((work / "state.json").read_text())["step"] == 1

    assert "largest error" in run(tmp_path, STEP)
    assert all(path.read_bytes() == data for path, data in made.items())
    assert len({path.read_bytes() for path in work.glob("labels/*.19.labels")}) == 2
    assert min(int(path.name.split(".")[0]) for path in work.glob("labels/*.19.labels")) >= 70
    # Asking for more labels has the second step go on labelling.
    assert "step 2 of 3" in run(tmp_path, f"{STEP} --labels 800")
    assert not (out / "candidate.bin").exists()
    shutil.rmtree(out)
    report = run(tmp_path, STEP)

    names = {"warm.bin.gz", "nested.bin.gz", "candidate.bin", "report.txt", "log.txt"}
    assert {path.name for path in out.iterdir()} == names
    rows = [line.split() for line in (out / "report.txt").read_text().splitlines()[1:4]]
    loss = {row[0]: float(row[1]) for row in rows}
    assert loss["warm"] < loss["start"]
    best = min("warm", "nested", key=loss.get)
    assert f"The candidate is {best}" in report and "policy KL" in report
    assert (out / "candidate.bin").read_bytes().startswith(f"@TENGEN@ 1\ntengen-{best}".encode())
    log = (out / "log.txt").read_text()
    assert log.count("resuming at step") == 4 and log.count("listening on") == 3


def test_a_kit_that_is_too_large_is_refused_and_leaves_nothing(samples, tmp_path, monkeypatch):
    monkeypatch.setattr(kit, "MOST_BYTES", 1_000_000)
    games = samples / "games.sgf"
    with pytest.raises(ValueError, match="fewer games"):
        kit.Kit(tmp_path / "kit").pack(games, samples / "v10.bin", [games], games)
    assert not (tmp_path / "kit").exists()
