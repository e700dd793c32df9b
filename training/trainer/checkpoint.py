"""All that a round needs in order to go on after a kill."""

import io
import pickle
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from trainer.files import replace
from trainer.model import Network
from trainer.optimiser import Optimiser

VERSION = 1


@dataclass
class Progress:
    steps: int = 0
    samples: int = 0
    seconds: float = 0.0


def save(path: Path, network: Network, optimiser: Optimiser, progress: Progress) -> None:
    state = {
        "version": VERSION,
        "network": network.state_dict(),
        "optimiser": optimiser.state(),
        "progress": asdict(progress),
    }
    buffer = io.BytesIO()
    torch.save(state, buffer)
    replace(path, buffer.getvalue())


def restore(path: Path, network: Network, optimiser: Optimiser) -> Progress:
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
        if state["version"] != VERSION:
            raise ValueError(f"{path} is of version {state['version']}, not {VERSION}")
        network.load_state_dict(state["network"])
    except (RuntimeError, EOFError, KeyError, pickle.UnpicklingError) as error:
        raise ValueError(f"{path} is damaged, or belongs to a network of another shape") from error
    optimiser.restore(state["optimiser"])
    return Progress(**state["progress"])
