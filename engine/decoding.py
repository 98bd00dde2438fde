"""Decoding a token at a time. Shapes: P benches of R seats, K key heads, G query heads per key head,
T tokens, D head size."""

from functools import cache, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from attention import Layer, Layout, hiding
from passes import Known, prefill

ROOM_STEPS = 32
LEAST_BUSY_SHARE = 0.75


def aligned_right(chosen: Tensor) -> tuple[Tensor, Tensor]:
    """Each row's chosen slots in order, padded on the left. Gives which are no padding, and the slots."""
    start = chosen.shape[1] - int(chosen.sum(dim=1).max())
    slots = chosen.int().argsort(dim=1, stable=True)[:, start:]
    return chosen.gather(1, slots), slots


def seated(ends: list[int]) -> tuple[list[int], int, list[int]]:
    """Seats rows that end alike on benches of one width. Gives each bench's end, the width, and each seat."""
    width = len(ends) // len(set(ends))
    benches: list[int] = []
    seats = []
    free: dict[int, int] = {}
    for end in ends:
        if free.get(end, 0) % width == 0:
            free[end] = len(benches) * width
            benches.append(end)
        seats.append(free[end])
        free[end] += 1
    return benches, width, seats


class TreeDecoder:
    """Reads what all rows share once, and a prompt once for the rows on its bench. A bench's cache holds the
    rest of its prompt and then, step by step, a token for each seat."""

    def __init__(self, network: Any, layout: Layout, ends: Tensor, known: Known) -> None:
        wanted, order = ends.unique(return_inverse=True)
        filled, logits = prefill(network, layout, known, wanted)
        benches, self.width, seats = seated(ends.tolist())
        visible = layout.visible_from(ends.new_tensor(benches))
        is_shared = visible.all(dim=0)
        is_own, slots = aligned_right(visible & ~is_shared)
        self.network = network
        self.logits = logits[order]
        self.seats = ends.new_tensor(seats)
        self.positions = layout.positions[benches]
        self.own_positions = layout.positions[slots]  # [P,T]
        self.sees = is_own[:, None].expand(-1, self.width, -1)  # [P,R,T]
        self.shared_positions = layout.positions[is_shared]
        self.shared = {layer: part[:, :, is_shared] for layer, part in filled.layers.items()}  # [2,K,T,D]
        self.own = {
            layer: self.with_room(filled.layers.pop(layer)[:, :, slots].transpose(1, 2))
            for layer in self.shared
        }  # [2,P,K,T,D]

    def with_room(self, entries: Tensor) -> Tensor:
        return pad(entries, (0, 0, 0, ROOM_STEPS * self.width)).contiguous()

    def keep(self, rows: Tensor) -> None:
        self.seats = self.seats[rows]
        busy, benches = (self.seats // self.width).unique(return_inverse=True)
        if len(busy) < LEAST_BUSY_SHARE * len(self.positions):
            self.seats = benches * self.width + self.seats % self.width
            self.positions, self.own_positions = self.positions[busy], self.own_positions[busy]
            self.sees = self.sees[busy]
            for layer, part in self.own.items():
                self.own[layer] = part[:, busy]

    def advance(self, tokens: Tensor) -> None:
        self.positions = self.positions + 1
        self.own_positions = torch.cat(
            [self.own_positions, self.positions[:, None].expand(-1, self.width)], 1
        )
        itself = torch.eye(self.width, dtype=torch.bool, device=tokens.device)
        self.sees = torch.cat([self.sees, itself.expand(len(self.sees), -1, -1)], dim=2)
        inputs = {
            "input_ids": tokens[:, None],
            "position_ids": self.positions[self.seats // self.width, None],
        }
        attend = partial(self.attend, cache(self.mask_for))
        self.logits = self.network(**inputs, use_cache=False, attend=attend).logits[:, 0]

    def mask_for(self, window: float, dtype: torch.dtype) -> Tensor:
        positions = torch.cat([self.shared_positions.expand(len(self.sees), -1), self.own_positions], dim=1)
        sees = pad(self.sees, (len(self.shared_positions), 0), value=True)
        is_near = positions > self.positions[:, None] - window
        return hiding(sees & is_near[:, None], dtype)[:, None, :, None]  # [P,1,R,1,T]

    def on_benches(self, rows: Tensor) -> Tensor:
        """[B,K,G,D] to [P,K,R*G,D], with zeros on the empty seats."""
        seats = rows.new_zeros(len(self.sees) * self.width, *rows.shape[1:]).index_copy_(0, self.seats, rows)
        return torch.unflatten(seats, 0, (-1, self.width)).transpose(1, 2).flatten(2, 3)

    def attend(self, mask_for: Any, layer: Layer, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        length, shared = self.sees.shape[2], self.shared[layer.number]
        if self.own[layer.number].shape[3] < length:
            self.own[layer.number] = self.with_room(self.own[layer.number])
        keys, values = self.own[layer.number][:, :, :, :length]
        keys[:, :, -self.width :], values[:, :, -self.width :] = self.on_benches(key), self.on_benches(value)
        queries = self.on_benches(query.reshape(*key.shape[:2], -1, query.shape[3]) * layer.scale)
        scores = torch.cat([torch.einsum("pkqd,ktd->pkqt", queries, shared[0]), queries @ keys.mT], dim=3)
        scores.unflatten(2, (self.width, -1)).add_(mask_for(layer.window, query.dtype))
        weights = scores.softmax(dim=3, dtype=torch.float32).to(query.dtype)
        on_shared, on_own = weights.split([shared.shape[2], length], dim=3)
        output = torch.einsum("pkqt,ktd->pkqd", on_shared, shared[1]) + on_own @ values
        rows = torch.unflatten(output, 2, (self.width, -1)).transpose(1, 2).flatten(0, 1)[self.seats]
        return rows.reshape(len(query), 1, *query.shape[1::2])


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
