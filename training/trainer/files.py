"""Saving, so that a kill leaves either the old file or the new one."""

import os
from pathlib import Path


def replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(data)
        os.fsync(file.fileno())
    partial.replace(path)
