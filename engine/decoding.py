"""Key-value caches. Shapes: B rows, K key heads, G query heads per key head, T tokens, D head size."""

from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from attention import Attend, Layer, Layout, masked

# For each layer, keys and values stacked: [2,K,T,D].
Cache = dict[int, Tensor]

PREFILL_TOKENS = 256
ROOM_TOKENS = 64


def prefill(network: Any, layout: Layout, ends: Tensor, known: Cache) -> tuple[Cache, Tensor]:
    """Computes each slot once, after those that `known` holds. Gives the cache, and the logits at `ends`."""
    total = len(layout.slots)
    cache = {layer: pad(part, (0, 0, 0, total - part.shape[2])) for layer, part in known.items()}

    def through_cache(
        attend: Attend, slots: Tensor, seen: Tensor, layer: Layer, query: Tensor, key: Tensor, value: Tensor
    ) -> Tensor:
        if layer.number not in cache:
            cache[layer.number] = key.new_zeros(2, key.shape[1], total, key.shape[3])
        cache[layer.number][:, :, slots] = torch.cat([key, value])
        return attend(layer, query, *cache[layer.number][:, :, seen].split(1))

    ordered, order = ends.sort()
    logits = []
    for slots in layout.slots[known[0].shape[2] if known else 0 :].split(PREFILL_TOKENS):
        visible = layout.visible_from(slots)
        # Other cases' tokens are left out rather than masked, so the cost does not grow with the batch.
        seen = visible.any(dim=0).nonzero()[:, 0]
        attend = masked(visible[:, seen], layout.positions[slots], layout.positions[seen])
        output = network(
            input_ids=layout.tokens[None, slots],
            position_ids=layout.positions[None, slots],
            logits_to_keep=ordered[torch.isin(ordered, slots)] - slots[0],
            use_cache=False,
            attend=partial(through_cache, attend, slots, seen),
        )
        logits.append(output.logits[0])
    return cache, torch.cat(logits)[order.argsort()]


def aligned_right(chosen: Tensor) -> tuple[Tensor, Tensor]:
    """Each row's chosen slots in order, padded on the left. Gives which are no padding, and the slots."""
    start = chosen.shape[1] - int(chosen.sum(dim=1).max())
    slots = chosen.int().argsort(dim=1, stable=True)[:, start:]
    return chosen.gather(1, slots), slots


class TreeDecoder:
    """Keeps one copy of what every row shares, and for each row only the rest."""

    def __init__(self, network: Any, layout: Layout, ends: Tensor, known: Cache) -> None:
        cache, self.logits = prefill(network, layout, ends, known)
        visible = layout.visible_from(ends)
        is_shared = visible.all(dim=0)
        own = visible & ~is_shared
        is_own, slots = aligned_right(own)
        self.length = slots.shape[1]
        self.network = network
        self.positions = layout.positions[ends]
        self.is_padding = ~is_own
        self.shared = {layer: part[:, :, is_shared] for layer, part in cache.items()}
        self.own = {
            layer: cache.pop(layer)[:, :, slots].transpose(1, 2) for layer in self.shared
        }  # [2,B,K,T,D]

    def keep(self, rows: Tensor) -> None:
        moved = (rows != torch.arange(len(rows), device=rows.device)).nonzero()[:, 0]
        for layer, part in self.own.items():
            part[:, moved] = part[:, rows[moved]]
            self.own[layer] = part[:, : len(rows)]
        self.positions, self.is_padding = self.positions[rows], self.is_padding[rows]

    def advance(self, tokens: Tensor) -> None:
        self.length += 1
        self.positions = self.positions + 1
        self.is_padding = pad(self.is_padding, (0, 1))
        inputs = {"input_ids": tokens[:, None], "position_ids": self.positions[:, None]}
        self.logits = self.network(**inputs, use_cache=False, attend=self.attend).logits[:, 0]

    def attend(self, layer: Layer, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        if self.own[layer.number].shape[3] < self.length:
            self.own[layer.number] = pad(self.own[layer.number], (0, 0, 0, ROOM_TOKENS)).contiguous()
        own = self.own[layer.number][:, :, :, : self.length]
        own[:, :, :, -1:] = torch.stack([key, value])
        shared = self.shared[layer.number]
        grouped = query.reshape(*key.shape[:2], -1, query.shape[3]) * layer.scale  # [B,K,G,D]
        own_scores = (grouped @ own[0].mT).masked_fill(self.is_padding[:, None, None], -torch.inf)
        scores = torch.cat([torch.einsum("bkgd,ktd->bkgt", grouped, shared[0]), own_scores], dim=3)
        if layer.window < scores.shape[3]:
            # A shared token's position is its place, and a row's own tokens end at the query.
            to_shared = self.positions[:, None] - torch.arange(shared.shape[2], device=key.device)
            to_own = torch.arange(self.length, device=key.device).flip(0).expand(len(key), -1)
            is_far = torch.cat([to_shared, to_own], dim=1) >= layer.window
            scores = scores.masked_fill(is_far[:, None, None], -torch.inf)
        weights = scores.softmax(dim=3, dtype=torch.float32).to(query.dtype)
        on_shared, on_own = weights.split([shared.shape[2], self.length], dim=3)
        output: Tensor = torch.einsum("bkgt,ktd->bkgd", on_shared, shared[1]) + on_own @ own[1]
        return output.reshape(query.shape)


class RowDecoder:
    """Unshared rows, padded on the left, under the model's own attention and cache."""

    def __init__(self, network: Any, layout: Layout, ends: Tensor) -> None:
        self.mask, slots = aligned_right(layout.visible_from(ends))
        self.network = network
        self.cache: Any = None
        self.feed(layout.tokens[slots])

    def keep(self, rows: Tensor) -> None:
        self.cache.reorder_cache(rows)
        self.mask = self.mask[rows]

    def advance(self, tokens: Tensor) -> None:
        self.mask = pad(self.mask, (0, 1), value=True)
        self.feed(tokens[:, None])

    def feed(self, tokens: Tensor) -> None:
        positions = (self.mask.cumsum(dim=1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        inputs = {"input_ids": tokens, "attention_mask": self.mask.long(), "position_ids": positions}
        output = self.network(**inputs, cache=self.cache, use_cache=True, logits_to_keep=1)
        self.cache, self.logits = output.cache, output.logits[:, -1]
