"""Running the trainer's programs. TENGEN_TRAIN names the labeller's binary."""

import os
import subprocess
import sys
from pathlib import Path

TRAINING = Path(__file__).parent.parent
LABELLER = str(Path(os.environ["TENGEN_TRAIN"]).resolve())
GAME = "(;SZ[19];B[pd];W[dp];B[qp];W[dc];B[oq];W[qf];B[nc];W[rd])"
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(TRAINING), "OMP_NUM_THREADS": "1"}


def start(folder, command):
    words = [
        {"python": sys.executable, "tengen-train": LABELLER}.get(w, w) for w in command.split()
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(words, cwd=folder, env=ENVIRONMENT, **pipes)


def run(folder, command, succeeds=True):
    process = start(folder, command)
    output, _ = process.communicate(timeout=300)
    assert (process.returncode == 0) == succeeds, output
    return output
