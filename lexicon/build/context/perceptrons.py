"""Makes and exports the perceptrons of `english.context.perceptron` in PyTorch."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from spellbayes_lexicon.tables import Arrays


def perceptron(*sizes: int) -> nn.Sequential:
    layers = [
        layer for inputs, outputs in pairwise(sizes) for layer in (nn.ReLU(), nn.Linear(inputs, outputs))
    ]
    return nn.Sequential(*layers[1:])


def minimise(loss: Callable[[], Tensor], parameters: Iterable[Tensor], steps: int, decay: float) -> None:
    torch.set_num_threads(1)
    adam = torch.optim.AdamW(parameters, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, 0.01, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        adam.zero_grad()
        torch.autograd.backward(loss())
        adam.step()
        schedule.step()


def exported(
    name: str,
    layers: nn.Sequential,
    means: np.ndarray,
    scales: np.ndarray,
    slope: float,
    shift: float | np.ndarray,
) -> Arrays:
    """The arrays of a `Perceptron` that gives `slope * layers((input - means) / scales) + shift`."""
    linear = [layer for layer in layers if isinstance(layer, nn.Linear)]
    weights = [layer.weight.detach().numpy().T for layer in linear]
    biases = [layer.bias.detach().numpy() for layer in linear]
    weights[0] = weights[0] / scales[:, None]
    biases[0] = biases[0] - means @ weights[0]
    weights[-1], biases[-1] = slope * weights[-1], slope * biases[-1] + shift
    arrays = {}
    for depth, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
        arrays[f"{name}{depth}"] = weight.astype(np.float32).ravel().data
        arrays[f"{name}{depth}_bias"] = bias.astype(np.float32).data
    return arrays
