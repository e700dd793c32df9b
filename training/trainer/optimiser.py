"""Muon for the trunk's filters, and AdamW for the rest.

PyTorch's own Muon takes one matrix at a time. With filters this small a GPU would spend longer on
starting those products than on the network, so here the filters of one shape go together.
"""

from typing import Any

import torch
from torch import Tensor

from trainer.model import Conv, Network

MOMENTUM = 0.95
FILTER_DECAY = 0.03
# AdamW's rate, as a share of Muon's.
ADAM_SHARE = 0.2
LONGEST_GRADIENT = 3.0
# Keller Jordan's quintic, which takes singular values near one in five steps.
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Optimiser:
    def __init__(self, network: Network) -> None:
        self.parameters = list(network.parameters())
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for layer in network.blocks.modules():
            if isinstance(layer, Conv):
                by_shape.setdefault(layer.weight.shape, []).append(layer.weight)
        self.groups = list(by_shape.values())
        self.momenta = [torch.zeros_like(_stack(group)) for group in self.groups]
        filters = {id(weight) for group in self.groups for weight in group}
        rest = [parameter for parameter in self.parameters if id(parameter) not in filters]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def step(self, rate: float) -> None:
        """Follows the gradients, and clears them."""
        torch.nn.utils.clip_grad_norm_(self.parameters, LONGEST_GRADIENT)
        self.adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self.adam.step()
        with torch.no_grad():
            for group, momentum in zip(self.groups, self.momenta, strict=True):
                gradient = _stack([weight.grad for weight in group if weight.grad is not None])
                momentum.lerp_(gradient, 1 - MOMENTUM)
                update = _orthogonalise(gradient.lerp_(momentum, MOMENTUM))
                outputs, inputs, side, _ = group[0].shape
                filters = update.view(-1, outputs, side, side, inputs).permute(0, 1, 4, 2, 3)
                torch._foreach_mul_(group, 1 - rate * FILTER_DECAY)
                torch._foreach_add_(group, filters.unbind(), alpha=-rate)
        for parameter in self.parameters:
            parameter.grad = None

    def state(self) -> dict[str, Any]:
        return {"adam": self.adam.state_dict(), "momenta": self.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        self.adam.load_state_dict(state["adam"])
        for momentum, saved in zip(self.momenta, state["momenta"], strict=True):
            momentum.copy_(saved)


def _stack(filters: list[Tensor]) -> Tensor:
    """One matrix for each filter, with a row for each output."""
    return torch.stack([weight.detach().permute(0, 2, 3, 1).flatten(1) for weight in filters])


def _orthogonalise(matrices: Tensor) -> Tensor:
    a, b, c = NEWTON_SCHULZ
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        square = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(square, square, square, beta=b, alpha=c), x, beta=a)
    return x
