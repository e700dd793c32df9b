"""Where the work runs: a GPU if there is one, and one process of several under torchrun."""

import os

import torch
from torch import Tensor, distributed


def choose() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    torch.cuda.set_device(device)
    return device


def training_precision(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is far slower than full precision."""
    if device.type == "cuda":
        is_fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_fast = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_fast else torch.float32


class Team:
    """The processes that torchrun started, or this one alone."""

    def __init__(self, device: torch.device) -> None:
        self.rank = int(os.environ.get("RANK", "0"))
        self.size = int(os.environ.get("WORLD_SIZE", "1"))
        self.device = device
        self.group: distributed.ProcessGroup | None = None
        if self.size > 1:
            distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
            # PyTorch's own modules keep the default group alive, and its threads abort the process
            # if they let go of a tensor while Python exits. The threads of this one can be ended.
            self.group = distributed.new_group()

    def average(self, tensors: list[Tensor]) -> None:
        if self.size > 1:
            flat = torch.cat([tensor.flatten() for tensor in tensors]) / self.size
            distributed.all_reduce(flat, group=self.group)
            parts = flat.split([tensor.numel() for tensor in tensors])
            for tensor, part in zip(tensors, parts, strict=True):
                tensor.copy_(part.view(tensor.shape))

    def agree(self, value: float) -> float:
        """The mean of what each process holds, so that all take the same decisions."""
        if self.size == 1:
            return value
        tensor = torch.tensor(value, dtype=torch.float64, device=self.device)
        self.average([tensor])
        return tensor.item()

    def leave(self) -> None:
        if self.size > 1:
            distributed.destroy_process_group()
            self.group = None
