"""The blocks of KataGo's transformers, in which every point is a token. Only teachers have them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.labels import CANVASES
from trainer.model import Norm

# The fast kernels take heads whose width is a multiple of eight.
ADDED_CHANNELS = 8
OFF_BOARD = -2000.0


def _projection(*matrices: Tensor) -> nn.Linear:
    """One product for several matrices, each ordered by input and output."""
    weight = torch.cat(matrices, 1).T.contiguous()
    layer = nn.Linear(weight.shape[1], weight.shape[0], bias=False, device="meta")
    layer.weight = nn.Parameter(weight)
    return layer


def _to_canvas(tokens: Tensor, like: Tensor) -> Tensor:
    return torch.unflatten(tokens, 1, like.shape[2:]).permute(0, 3, 1, 2)


def _attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """All three are ordered by position, token, head and channel.

    A GPU's attention takes three times as long with a mask. So the keys get more channels instead,
    which give a point off the board a product so low that it has no weight.
    """
    scale, width = queries.shape[3] ** -0.5, values.shape[3]
    penalty = OFF_BOARD * (1 - mask).flatten(1)[:, :, None, None]
    penalty = functional.pad(penalty.expand(-1, -1, 1, ADDED_CHANNELS), (keys.shape[3], 0))
    widened = (
        functional.pad(queries, (0, ADDED_CHANNELS), value=1),
        functional.pad(keys, (0, ADDED_CHANNELS)) + penalty,
        functional.pad(values, (0, ADDED_CHANNELS)),
    )
    queries, keys, values = (tokens.transpose(1, 2) for tokens in widened)
    mixed = functional.scaled_dot_product_attention(queries, keys, values, scale=scale)
    return mixed.transpose(1, 2)[..., :width]


class TokenNorm(nn.Module):
    """Makes tokens of a canvas, and divides each by the root of its mean square."""

    def __init__(self, epsilon: float, scale: Tensor) -> None:
        super().__init__()
        self.epsilon, self.scale = epsilon, nn.Parameter(scale)

    def forward(self, x: Tensor) -> Tensor:
        tokens = x.permute(0, 2, 3, 1).flatten(1, 2).float()
        square = tokens.square().mean(2, keepdim=True)
        return (tokens * (square + self.epsilon).rsqrt() * self.scale).to(x.dtype)


class RmsTip(Norm):
    """The trunk's last norm, which divides by the root mean square of a point or the board."""

    def __init__(self, epsilon: float, norm: Norm, *, is_over_board: bool) -> None:
        super().__init__(norm.scale, norm.shift, norm.activation)
        self.epsilon, self.is_over_board = epsilon, is_over_board

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        square = x.float().square().mean(1, keepdim=True)
        if self.is_over_board:
            area = mask.sum((2, 3), keepdim=True, dtype=torch.float32)
            square = (square * mask).sum((2, 3), keepdim=True) / area
        return super().forward(x * (square + self.epsilon).rsqrt(), mask).to(x.dtype)


class Attention(nn.Module):
    """`rotations` holds, for each head of keys and each pair of its channels, the angle by which
    the pair turns from one column to the next, and from one row to the next."""

    cosines: Tensor
    sines: Tensor

    def __init__(
        self, norm: TokenNorm, matrices: list[Tensor], heads: int, rotations: Tensor
    ) -> None:
        super().__init__()
        *inputs, output = matrices
        self.norm, self.heads, self.groups = norm, heads, len(rotations)
        self.widths = [matrix.shape[1] for matrix in inputs]
        self.inputs, self.output = _projection(*inputs), _projection(output)
        self.rotates = rotations.numel() > 0
        lines = torch.arange(max(CANVASES))[:, None, None]
        angles = lines[None] * rotations[..., 0] + lines[:, None] * rotations[..., 1]
        self.register_buffer("cosines", angles.cos())
        self.register_buffer("sines", angles.sin())

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = self.inputs(self.norm(x)).split(self.widths, 2)
        if self.rotates:
            queries, keys = self.rotate(queries, x.shape[2]), self.rotate(keys, x.shape[2])
        queries = queries.unflatten(2, (self.heads, -1))
        keys, values = self.for_each_head(keys), self.for_each_head(values)
        mixed = _attend(queries, keys, values, mask)
        return x + _to_canvas(self.output(mixed.flatten(2)), x)

    def rotate(self, tokens: Tensor, side: int) -> Tensor:
        cosines = self.cosines[:side, :side].flatten(0, 1)[:, :, None]
        sines = self.sines[:side, :side].flatten(0, 1)[:, :, None]
        first, second = tokens.unflatten(2, (self.groups, -1, sines.shape[3], 2)).unbind(5)
        turned = [first * cosines - second * sines, first * sines + second * cosines]
        return torch.stack(turned, 5).flatten(2).to(tokens.dtype)

    def for_each_head(self, tokens: Tensor) -> Tensor:
        """Repeats each head of keys or values for the heads of queries that it serves."""
        grouped = torch.unflatten(tokens, 2, (self.groups, 1, -1))
        return grouped.expand(-1, -1, -1, self.heads // self.groups, -1).flatten(2, 3)


class FeedForward(nn.Module):
    """SwiGLU: `down` of the SiLU of `up`, times `gate`."""

    def __init__(self, norm: TokenNorm, up: Tensor, gate: Tensor, down: Tensor) -> None:
        super().__init__()
        self.norm, self.inputs, self.down = norm, _projection(up, gate), _projection(down)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        up, gate = self.inputs(self.norm(x)).chunk(2, 2)
        return x + _to_canvas(self.down(functional.silu(up) * gate), x)
