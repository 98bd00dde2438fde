"""Passes over some of a prefix tree's slots, with the keys and values of the others taken from a cache."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from attention import Layer, Layout, block_size, masked

LOGITS_AT_ONCE = 2**22


class Cache:
    """For each layer, the keys and values of a layout's slots: [2,K,T,D]. Passes that read them leave their
    gradient here, so that the tokens behind them are differentiated once for all their readers."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.layers: dict[int, Tensor] = {}
        self.gradients: dict[int, Tensor] = {}

    def read(self, layer: int, slots: Tensor) -> Tensor:
        def gather(gradient: Tensor) -> None:
            if layer not in self.gradients:
                self.gradients[layer] = torch.zeros_like(self.layers[layer])
            self.gradients[layer].index_add_(2, slots, gradient)

        entries = self.layers[layer].index_select(2, slots)
        if torch.is_grad_enabled():
            entries.requires_grad_().register_hook(gather)
        return entries

    def write(self, layer: int, slots: Tensor, entries: Tensor) -> None:
        if layer not in self.layers:
            self.layers[layer] = entries.new_zeros(
                2, entries.shape[1], len(self.layout.slots), entries.shape[3]
            )
        self.layers[layer][:, :, slots] = entries


class Known(NamedTuple):
    """For each slot of a layout, its slot in the cache, or -1 if it is still to be computed."""

    cache: Cache
    slots: Tensor


def run(
    network: Any,
    layout: Layout,
    slots: Tensor,
    known: Known,
    wanted: Tensor,
    record: Callable[[int, Tensor], None] = lambda layer, entries: None,
) -> Tensor:
    """Computes `slots`, whose ancestors are known or among them. Gives the logits at `wanted`."""
    visible = layout.visible_from(slots)
    # Other cases' tokens are left out rather than masked, so the cost does not grow with the batch.
    earlier = visible.any(dim=0).index_fill(0, slots, False).nonzero()[:, 0]
    seen, sources = torch.cat([earlier, slots]), known.slots[earlier]
    attend = masked(visible[:, seen], layout.positions[slots], layout.positions[seen])

    def through_cache(layer: Layer, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        entries = torch.cat([key, value])
        record(layer.number, entries)
        if len(earlier) > 0:
            entries = torch.cat([known.cache.read(layer.number, sources), entries], dim=2)
        return attend(layer, query, *entries.split(1))

    inputs = {"input_ids": layout.tokens[None, slots], "position_ids": layout.positions[None, slots]}
    places = torch.searchsorted(slots, wanted)
    logits: Tensor = network(**inputs, logits_to_keep=places, use_cache=False, attend=through_cache).logits
    return logits.squeeze(0)


def prefill(network: Any, layout: Layout, known: Known, wanted: Tensor) -> tuple[Cache, Tensor]:
    """Fills a cache for the whole layout. Gives it, and the logits at `wanted`, which is in order."""
    cache = Cache(layout)
    cache.layers = {layer: known.cache.read(layer, known.slots.clamp(min=0)) for layer in known.cache.layers}

    def fill(slots: Tensor) -> Tensor:
        def record(layer: int, entries: Tensor) -> None:
            cache.write(layer, slots, entries)

        return run(
            network, layout, slots, Known(cache, layout.slots), wanted[torch.isin(wanted, slots)], record
        )

    blocks = layout.slots[known.slots < 0].split(block_size(layout.slots.device))
    return cache, torch.cat([fill(slots) for slots in blocks])


def differentiate(network: Any, cache: Cache, slots: Tensor) -> None:
    """Passes on the gradient that these slots' keys and values have gathered. Later slots must go first."""
    computed: dict[int, Tensor] = {}
    run(network, cache.layout, slots, Known(cache, cache.layout.slots), slots[:0], computed.__setitem__)
    layers = [layer for layer in cache.gradients if computed[layer].requires_grad]
    gradients = [cache.gradients[layer][:, :, slots] for layer in layers]
    torch.autograd.backward([computed[layer] for layer in layers], gradients)


def pick_logprobs(logits: Tensor, temperatures: Tensor, rows: Tensor, tokens: Tensor) -> Tensor:
    """Normalises a few rows at a time, and again in `backward`, to hold no second copy of the logits."""

    def normalised(part: Tensor, start: int, picks: Tensor) -> Tensor:
        scaled = part.float() / temperatures[start : start + len(part), None]
        return scaled.log_softmax(dim=1)[rows[picks] - start, tokens[picks]]

    size = max(1, LOGITS_AT_ONCE // logits.shape[1])
    logprobs = logits.new_zeros(len(rows), dtype=torch.float32)
    for index, part in enumerate(logits.split(size)):
        picks = (rows // size == index).nonzero()[:, 0]
        logprobs[picks] = checkpoint(normalised, part, index * size, picks, use_reentrant=False)
    return logprobs
