"""Writes a network again in 16 bits, which only Tengen reads, or in the 32 of KataGo's format."""

import argparse
import sys
from pathlib import Path

import numpy as np

from trainer import netfile
from trainer.reader import (
    FULL_MARK,
    HALF_MARK,
    OWN_FORMAT_MARK,
    OWN_FORMAT_VERSION,
    TYPES,
    parse,
)


def convert(source: Path, target: Path, bits: int) -> None:
    """Norms, biases and rotations stay in 32 bits: they are few, and a variance needs the range."""
    file = parse(source)
    mark = HALF_MARK if bits == 16 else FULL_MARK
    parts = [f"{OWN_FORMAT_MARK} {OWN_FORMAT_VERSION}\n".encode()] if bits == 16 else []
    copied = file.start
    for start, end, values in file.weights:
        if not np.abs(values).max() <= np.finfo(TYPES[mark]).max:
            raise ValueError(f"{source} has a weight that does not fit in {bits} bits")
        parts += [file.data[copied:start], mark, values.astype(TYPES[mark]).tobytes()]
        copied = end
    netfile.save(target, b"".join([*parts, file.data[copied:]]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.convert", description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path, help="compressed if it ends in .gz")
    parser.add_argument("--bits", type=int, choices=[16, 32], required=True)
    arguments = parser.parse_args()
    convert(arguments.source, arguments.target, arguments.bits)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
