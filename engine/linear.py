"""Quicker ways through a linear layer with a LoRA adapter than peft's own."""

from collections.abc import Callable
from functools import partial
from typing import Any

import peft
import torch
from torch import Tensor

Forward = Callable[[Tensor], Tensor]
TYPICAL_ROWS = 16


def is_plain_lora(layer: torch.nn.Module) -> bool:
    """Any other kind does more than add a low-rank product to a dense weight."""
    return (
        type(layer) is peft.tuners.lora.Linear
        and type(layer.base_layer) is torch.nn.Linear
        and not (layer.lora_variant or any(layer.lora_bias.values()))
    )


def suits_onednn(weight: Tensor) -> bool:
    is_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return is_x86 and weight.is_cpu and weight.dtype == torch.float32


def onednn_product(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    outputs: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return outputs


class FixedProduct(torch.autograd.Function):
    """oneDNN's product has no gradient of its own."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        context.weight = weight
        return onednn_product(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return onednn_product(gradients[0], context.weight.T), None, None


def fixed(layer: Any, inputs: Tensor) -> Tensor:
    """A layer that is not trained. torch's own float32 product, from MKL, uses no AVX-512 on AMD's CPUs."""
    product = FixedProduct.apply if suits_onednn(layer.weight) else torch.nn.functional.linear
    outputs: Tensor = product(inputs, layer.weight, layer.bias)
    return outputs


def adapted(layer: Any, inputs: Tensor) -> Tensor:
    """Adds the adapter's product in place. As under autocast, its arithmetic is in the inputs' precision."""
    name = layer.active_adapters[0]
    down, up = layer.lora_A[name].weight.to(inputs.dtype), layer.lora_B[name].weight.to(inputs.dtype)
    rows = inputs.flatten(0, -2)
    chance = getattr(layer.lora_dropout[name], "p", 0) if layer.training else 0
    narrow = (dropped(rows, chance) if chance else rows) @ down.T * (layer.scaling[name] / (1 - chance))
    outputs: Tensor = fixed(layer.base_layer, rows).addmm_(narrow, up.T)
    return torch.unflatten(outputs, 0, inputs.shape[:-1])


def dropped(rows: Tensor, chance: float) -> Tensor:
    """Dropout without its scaling. Random numbers are its cost, so each one decides four places."""
    draws = rows.new_empty(rows.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    places = draws.view(torch.int16)[: rows.numel()].view(rows.shape)
    return rows * torch.ge(places, round((chance - 0.5) * 2**16), out=torch.empty_like(rows))


def folded(layer: Any) -> Forward:
    """For inference: a copy of the weight, with any adapter added in."""
    weight, bias = layer.weight.detach(), layer.bias
    for name in getattr(layer, "active_adapters", []):
        weight = weight.addmm(layer.lora_B[name].weight, layer.lora_A[name].weight, alpha=layer.scaling[name])
    if not suits_onednn(weight):
        return partial(torch.nn.functional.linear, weight=weight, bias=bias)
    # Decoding has so few rows that laying the weight out for the kernel, at every call, is much of the work.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_ROWS)
    return partial(onednn_product, weight=packed, bias=bias)
