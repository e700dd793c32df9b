"""The folder that goes with the checkout to a GPU machine: the labeller, the teacher and games."""

import gzip
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from trainer.convert import convert

CHECKOUT = Path(__file__).resolve().parents[2]
# For the kit and the checkout together.
MOST_BYTES = 64_000_000


class Kit:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.teacher = folder / "teacher.bin.gz"
        self.labeller = folder / "tengen-train.gz"
        self.held_out = folder / "held-out.sgf.gz"

    def games(self) -> list[Path]:
        return sorted(self.folder.glob("games-*.sgf.gz"))

    def pack(self, labeller: Path, teacher: Path, games: Sequence[Path], held_out: Path) -> int:
        """Returns the bytes of the kit and the checkout. A kit that is refused leaves nothing."""
        if self.folder.exists():
            raise ValueError(f"{self.folder} exists already; remove it, or choose another --kit")
        checkout = _checkout_bytes()
        self.folder.mkdir(parents=True)
        try:
            _compress(labeller, self.labeller)
            _compress(held_out, self.held_out)
            for number, path in enumerate(games):
                _compress(path, self.folder / f"games-{number}.sgf.gz")
            convert(teacher, self.teacher, 16)
            total = checkout + sum(path.stat().st_size for path in self.folder.iterdir())
            if total > MOST_BYTES:
                raise ValueError(
                    f"with the checkout the kit has {total / 1e6:.1f} MB, and may have "
                    f"{MOST_BYTES / 1e6:.0f}; give it fewer games or a smaller teacher"
                )
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return total

    def unpack_labeller(self, folder: Path) -> Path:
        if not self.teacher.is_file():
            raise ValueError(f"{self.folder} holds no kit; `python -m trainer.gpu pack` makes one")
        program = folder / self.labeller.stem
        program.unlink(missing_ok=True)
        program.write_bytes(gzip.decompress(self.labeller.read_bytes()))
        program.chmod(0o755)
        return program


def _compress(source: Path, target: Path) -> None:
    data = source.read_bytes()
    target.write_bytes(data if data[:2] == b"\x1f\x8b" else gzip.compress(data, 6, mtime=0))


def _checkout_bytes() -> int:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=CHECKOUT, text=True).split("\0")
    paths = [CHECKOUT / name for name in names]
    return sum(path.stat().st_size for path in paths if path.is_file())
