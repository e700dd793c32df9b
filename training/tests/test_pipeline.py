"""The whole way from games to a network that Tengen runs, with tiny networks.

GNU parallel must be on the PATH.
"""

import pytest
import torch
from programs import GAME, run, start

from trainer import checkpoint, labels, netfile
from trainer.optimiser import Optimiser
from trainer.shape import deepen, new_network
from trainer.train import measure

TORCHRUN = "python -m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1"
SHAPE = "2x16/8"
CPU = torch.device("cpu")


def train(out, options):
    return f"-m trainer.train labels --held-out held --out {out} --batch 16 {options}"


def distances(network, folder):
    canvases = [labels.Labels(labels.find([folder], side), side, CPU) for side in labels.CANVASES]
    return [measure(network, canvas, torch.float32) for canvas in canvases]


def assert_same_outputs(network, folder):
    """The labels hold what Tengen's own inference made of a file, to within their rounding."""
    for losses in distances(network, folder):
        assert losses.policy < 1e-3 and losses.ownership < 1e-4 and losses.lead_error < 0.05


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    (folder / "games.sgf").write_text(GAME)
    torch.manual_seed(7)
    teacher = new_network("3x8")
    with torch.no_grad():
        teacher.policy.moves.weight *= 5
    netfile.write(teacher, "teacher", folder / "teacher.bin.gz")
    label = "tengen-train label games.sgf --teacher teacher.bin.gz --positions 1500"
    run(folder, f"parallel -j2 {label} --out labels --shard {{}} ::: 1 2")
    run(folder, f"{label} --out held --shard 3")
    return folder


def test_the_trainer_reads_a_file_as_tengen_does(folder):
    assert_same_outputs(netfile.read(folder / "teacher.bin.gz"), folder / "labels")
    with pytest.raises(AssertionError):
        assert_same_outputs(new_network("3x8"), folder / "labels")


def test_a_deepened_network_begins_where_the_old_one_left_off(folder):
    network = netfile.read_student(folder / "teacher.bin.gz")
    deepen(network, 6)
    pools = [block.pool is not None for block in network.blocks]
    assert pools == [True, False, True, False, False, True]
    assert_same_outputs(network, folder / "labels")
    netfile.write(network, "deep", folder / "deep.bin")
    run(folder, "tengen-train label games.sgf --teacher deep.bin --positions 200 --out deep")
    assert_same_outputs(netfile.read(folder / "teacher.bin.gz"), folder / "deep")
    for count in (5, 13):
        with pytest.raises(ValueError, match="from 6 to 12"):
            deepen(network, count)


def test_shards_differ_and_are_made_once(folder):
    one, two = sorted((folder / "labels").glob("*.19.labels"))
    assert one.read_bytes() != two.read_bytes()
    again = "tengen-train label games.sgf --teacher missing --out labels --shard 2"
    assert "already" in run(folder, again)


def test_two_processes_make_a_network_that_tengen_runs_alike(folder):
    log = run(folder, f"{TORCHRUN} {train('pair', f'--shape {SHAPE} --minutes 0.1 --rate 0.03')}")
    assert "on 2 x" in log and "held out" in log

    torch.manual_seed(1)
    network = new_network(SHAPE)
    before = distances(network, folder / "held")
    checkpoint.restore(folder / "pair/checkpoint.pt", network, Optimiser(network))
    for old, new in zip(before, distances(network, folder / "held"), strict=True):
        assert new.total < old.total

    student = "--teacher pair/network.bin.gz --student pair/network.bin.gz"
    run(folder, f"tengen-train label games.sgf {student} --positions 500 --out echo")
    assert_same_outputs(network, folder / "echo")


def test_a_killed_round_goes_on_and_the_next_begins_from_its_network(folder):
    process = start(folder, "python " + train("killed", f"--shape {SHAPE} --minutes 60 --report 0"))
    report = next(line for line in process.stdout if "step 6," in line)
    process.kill()
    process.communicate()
    assert "96 samples" in report and not (folder / "killed/network.bin.gz").exists()

    refusal = run(folder, "python " + train("killed", "--shape 1x8 --minutes 1"), succeeds=False)
    assert "another shape" in refusal
    log = run(folder, "python " + train("killed", f"--shape {SHAPE} --minutes 0.02"))
    assert int(log.split("resuming at step ")[1].split()[0]) >= 6
    run(folder, "python " + train("next", "--begin killed/network.bin.gz --minutes 0.001"))


def test_a_server_labels_like_the_labeller_and_no_other_teacher_passes(folder):
    server = start(folder, "python -m trainer.serve teacher.bin.gz --port 0 --batch 40")
    try:
        address = next(line for line in server.stdout if "listening" in line).split()[-1]
        label = f"tengen-train label games.sgf --server {address} --positions 500 --out served"
        run(folder, f"{label} --teacher teacher.bin.gz")
        netfile.write(new_network("1x8"), "other", folder / "other.bin")
        refusal = run(folder, f"{label} --teacher other.bin --shard 1", succeeds=False)
    finally:
        server.kill()
        server.communicate()
    assert_same_outputs(netfile.read(folder / "teacher.bin.gz"), folder / "served")
    assert "another network" in refusal and len(list((folder / "served").iterdir())) == 2


def test_damaged_files_are_named(folder, tmp_path):
    whole = next((folder / "held").glob("*.9.labels")).read_bytes()
    for data, cause in [(whole[:-1], "cut short"), (b"other" * 9, "no labels of version 1")]:
        (tmp_path / "a.9.labels").write_bytes(data)
        with pytest.raises(ValueError, match=f"a.9.labels.*{cause}"):
            labels.Labels([tmp_path / "a.9.labels"], 9, CPU)
    (tmp_path / "cut.bin.gz").write_bytes((folder / "teacher.bin.gz").read_bytes()[:999])
    with pytest.raises(ValueError, match=r"cut\.bin\.gz is no binary network"):
        netfile.read(tmp_path / "cut.bin.gz")


def test_labels_that_are_far_off_are_drawn_more_and_new_shards_join_in(folder):
    one, two = labels.find([folder / "labels"], 9)
    canvas = labels.Labels([one], 9, CPU)
    old, records = len(canvas), canvas.records.clone()
    rows = torch.arange(old)
    canvas.remember(rows, (rows % 2).float())
    torch.manual_seed(1)
    assert 0.68 < (canvas.choose(2000) % 2).float().mean() < 0.78
    canvas.add([two])
    assert canvas.records[:old].equal(records)
    assert canvas.records[old:].equal(labels.Labels([two], 9, CPU).records)
    assert (canvas.choose(100) >= old).any()


def test_a_server_plays_the_games_of_a_duel(folder):
    server = start(folder, "python -m trainer.serve teacher.bin.gz --port 0 --batch 4")
    try:
        address = next(line for line in server.stdout if "listening" in line).split()[-1]
        duel = f"tengen-train duel --server {address} --size 4 --visits 2 --jobs 6 --pairs 6"
        words = run(folder, f"{duel} --model teacher.bin.gz").split()
        refusal = run(folder, duel, succeeds=False)
    finally:
        server.kill()
        server.communicate()
    assert int(words[0]) + int(words[3]) + int(words[5]) == 6
    assert "another network" in refusal


LEAVING = """
import os, torch
from trainer.device import Team
team = Team(torch.device("cpu"))
assert team.agree(team.rank) == 0.5
# An optimiser imports the modules that keep the default group alive.
torch.optim.AdamW([torch.zeros(1)])
threads = len(os.listdir("/proc/self/task"))
team.leave()
assert len(os.listdir("/proc/self/task")) < threads
"""


def test_a_team_ends_its_threads_before_python_exits(tmp_path):
    (tmp_path / "leaving.py").write_text(LEAVING)
    run(tmp_path, f"{TORCHRUN} leaving.py")
