"""How far a network is from its labels."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from trainer.labels import Batch, unpack
from trainer.model import ERROR_UNITS, POINTS_PER_UNIT, Network

# Against a weight of one for the policy. A search depends on values more than on priors.
OUTCOME_WEIGHT = 3.0
OWNERSHIP_WEIGHT = 4.0
# For each point of error in the score, its deviation and the lead.
SCORE_WEIGHTS = (0.01, 0.01, 0.03)
# Smaller errors than this many points count by their square.
SCORE_TOLERANCE = 1.5
# The expected errors follow the real ones, and hardly bend the trunk.
ERROR_WEIGHT = 0.02
# Squares of a value and of a lead, below which an error is as good as none.
LEAST_ERRORS = (1e-4, 0.04)


class Losses(NamedTuple):
    """One of each for every position. Policy, outcome and ownership are KL divergences."""

    total: Tensor
    policy: Tensor
    outcome: Tensor
    ownership: Tensor
    # How badly the network foresees its own errors, which the total leaves out.
    foresight: Tensor
    lead_error: Tensor
    same_first_move: Tensor


def losses(network: Network, batch: Batch, dtype: torch.dtype) -> Losses:
    targets = unpack(batch)
    outputs = network(targets.planes, targets.global_inputs, dtype)

    # The engine never looks at an illegal move, so nothing is spent on learning which they are.
    logits = outputs.policy.masked_fill(~targets.legal, -1e4)
    policy = _divergence(targets.policy, logits.log_softmax(1)).sum(1)
    outcome = _divergence(targets.outcome, outputs.outcome.log_softmax(1)).sum(1)

    on_board = (targets.planes & 1).flatten(1)
    own, odds = (1 + targets.ownership) / 2, 2 * outputs.ownership
    each_point = _divergence(own, -functional.softplus(-odds))
    each_point += _divergence(1 - own, -functional.softplus(odds))
    ownership = (each_point * on_board).sum(1) / on_board.sum(1)

    score, deviation, lead, _, *expected = outputs.scores.unbind(1)
    scores = POINTS_PER_UNIT * torch.stack([score, functional.softplus(deviation), lead], 1)
    errors = functional.smooth_l1_loss(
        scores, targets.scores, reduction="none", beta=SCORE_TOLERANCE
    )

    total = policy + OUTCOME_WEIGHT * outcome + OWNERSHIP_WEIGHT * ownership
    for index, weight in enumerate(SCORE_WEIGHTS):
        total = total + weight * errors[:, index]

    win_error, loss_error, _ = (outputs.outcome.softmax(1) - targets.outcome).unbind(1)
    lead_error = (scores - targets.scores)[:, 2].abs()
    foresight = torch.zeros_like(total)
    for index, error in enumerate([win_error - loss_error, lead_error]):
        guess = ERROR_UNITS[index] * functional.softplus(expected[index]) + LEAST_ERRORS[index]
        ratio = (error.detach().square() + LEAST_ERRORS[index]) / guess
        # The likelihood of a normal error, but with a tail that one freak cannot upset.
        foresight = foresight + 10 * (ratio / 10).log1p() - ratio.log() - 1
    same_first_move = (logits.argmax(1) == targets.policy.argmax(1)).float()
    return Losses(total, policy, outcome, ownership, foresight, lead_error, same_first_move)


def _divergence(target: Tensor, log_guess: Tensor) -> Tensor:
    return target * (target.clamp_min(1e-20).log() - log_guess)
