"""The trainer runs every kind of teacher as Tengen does, from files of 32 bits and of 16.

TENGEN_TEACHER may name a real network, which is then tried too.
"""

import os
import socket
import threading
from pathlib import Path

import pytest
import torch
from programs import run

from trainer import labels, netfile
from trainer.convert import convert
from trainer.serve import Teacher
from trainer.shape import new_network

KINDS = [*(f"v{version}" for version in range(8, 17)), "v17-fixed", "v17-nested", "v17-mixed"]


def run_with_server(teacher, folder, command):
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=lambda: teacher.attend(server.accept()[0]), daemon=True).start()
        return run(folder, "{} --server {}:{}".format(command, *server.getsockname()))


def largest_error(teacher, file, folder):
    """Over all outputs, between a server of `teacher` and Tengen's inference of `file`."""
    output = run_with_server(teacher, folder, f"tengen-train verify games.sgf --teacher {file}")
    print(output)
    errors = [float(line.split()[-1]) for line in output.splitlines() if "largest" in line]
    assert len(errors) == 5
    return torch.tensor(errors).max()


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_teacher_agrees_with_tengen(samples, kind):
    file = samples / f"{kind}.bin"
    assert largest_error(Teacher(file, 25), file, samples) < 2e-4


@pytest.mark.skipif("TENGEN_TEACHER" not in os.environ, reason="no real network is named")
def test_a_real_teacher_agrees_with_tengen(samples):
    file = Path(os.environ["TENGEN_TEACHER"]).resolve()
    assert largest_error(Teacher(file, 10), file, samples) < 1e-3


def test_a_transformer_traces_whole_and_runs_in_half_precision_as_on_a_gpu(samples):
    file = samples / "v17-nested.bin"
    teacher = Teacher(file, 25)
    teacher.use_half_precision()
    teacher.compile(backend="eager")
    assert 2e-4 < largest_error(teacher, file, samples) < 0.1
    assert not torch._dynamo.utils.counters["graph_break"]


def test_a_teacher_in_16_bits_stays_close_and_both_readers_read_it_alike(samples, tmp_path):
    file, half = samples / "v17-nested.bin", tmp_path / "half.bin.gz"
    convert(file, half, 16)
    assert largest_error(Teacher(half, 25), half, samples) < 2e-4
    assert 2e-4 < largest_error(Teacher(half, 25), file, samples) < 0.05


def test_a_student_in_16_bits_is_half_the_size_and_evaluates_like_its_twin(samples, tmp_path):
    full, half, again = (tmp_path / f"{name}.bin" for name in ("full", "half", "again"))
    netfile.write(new_network("2x32/16"), "student", full)
    convert(full, half, 16)
    convert(half, again, 32)
    assert half.stat().st_size < 0.6 * full.stat().st_size
    assert again.read_bytes() == full.read_bytes()
    for file in (full, half):
        options = f"--teacher {file} --positions 200 --out {tmp_path / file.stem}"
        run(samples, f"tengen-train label games.sgf {options}")
    for path in (tmp_path / "full").iterdir():
        assert path.read_bytes() == (tmp_path / "half" / path.name).read_bytes()


def test_what_the_trainer_cannot_use_is_refused_with_the_reason(samples, tmp_path):
    with pytest.raises(ValueError, match="human-style"):
        netfile.read(samples / "v15-human.bin")
    with pytest.raises(ValueError, match="can teach, but"):
        netfile.read_student(samples / "v15.bin")
    (tmp_path / "later.bin").write_bytes(b"@TENGEN@ 2\n" + (samples / "v10.bin").read_bytes())
    with pytest.raises(ValueError, match="version 2 of Tengen's format"):
        netfile.read(tmp_path / "later.bin")


def test_a_position_on_which_the_teacher_overflows_makes_no_label(samples, tmp_path):
    class Overflowing(Teacher):
        def outputs(self, request, side):
            outputs = super().outputs(request, side)
            outputs[7:, -1] = torch.nan
            return outputs

    label = f"tengen-train label games.sgf --teacher v15.bin --positions 40 --out {tmp_path}"
    run_with_server(Overflowing(samples / "v15.bin", 10), samples, label)
    assert labels.total(tmp_path) == 28
