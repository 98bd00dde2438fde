"""Attention over a prefix tree. Shapes: B rows, H query heads, K key heads, T tokens, D head size."""

from collections.abc import Callable
from typing import Any, TypedDict

import torch
from torch import Tensor
from transformers import AttentionInterface, PreTrainedModel
from transformers.cache_utils import get_layer_types_and_kwargs

TREE_ATTENTION = "prefix_tree"

# (layer, query [B,H,T,D], key and value [B,K,T,D], scale, dropout) -> [B,H,T,D]
Attend = Callable[[int, Tensor, Tensor, Tensor, float, float], Tensor]


class Segment(TypedDict):
    tokens: list[int]
    parent: int | None


class Layout:
    """A batch's segments laid end to end in one row, parents first."""

    def __init__(self, segments: list[Segment], device: torch.device) -> None:
        sees = torch.eye(len(segments), dtype=torch.bool)
        depths: list[int] = []
        positions: list[int] = []
        for index, segment in enumerate(segments):
            parent = segment["parent"]
            start = 0 if parent is None else depths[parent]
            if parent is not None:
                sees[index] |= sees[parent]
            depths.append(start + len(segment["tokens"]))
            positions.extend(range(start, depths[-1]))
        lengths = torch.tensor([len(segment["tokens"]) for segment in segments], device=device)
        self.tokens = torch.tensor([token for s in segments for token in s["tokens"]], device=device)
        self.positions = torch.tensor(positions, device=device)
        self.slots = torch.arange(len(positions), device=device)
        self.owners = torch.repeat_interleave(lengths)
        self.sees = sees.to(device)

    def visible_from(self, slots: Tensor) -> Tensor:
        """For each of these slots, which slots it attends to: its own segment so far, and the ancestors."""
        return self.sees[self.owners[slots]][:, self.owners] & (self.slots <= slots[:, None])


def masked(query: Tensor, key: Tensor, value: Tensor, mask: Tensor, scale: float, dropout: float) -> Tensor:
    # CUDA's fused kernels take a mask only when there are as many key heads as query heads.
    key, value = (part.repeat_interleave(query.shape[1] // part.shape[1], dim=1) for part in (key, value))
    return torch.nn.functional.scaled_dot_product_attention(query, key, value, mask, dropout, scale=scale)


def within(layout: Layout) -> Attend:
    mask = layout.visible_from(layout.slots)
    return lambda _, query, key, value, scale, dropout: masked(query, key, value, mask, scale, dropout)


def takes_prefix_trees(network: PreTrainedModel) -> bool:
    """Sliding windows, linear attention and capped or biased scores need the model's own attention."""
    config = network.config.get_text_config()
    is_plain = set(get_layer_types_and_kwargs(config)[0]) == {"full_attention"}
    return is_plain and network.is_backend_compatible() and network.config._attn_implementation == "sdpa"


def dispatch(
    module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: None, *, attend: Attend, **options: Any
) -> tuple[Tensor, None]:
    scale = options.get("scaling") or query.shape[-1] ** -0.5
    output = attend(module.layer_idx, query, key, value, scale, options.get("dropout", 0.0))
    return output.transpose(1, 2).contiguous(), None


AttentionInterface.register(TREE_ATTENTION, dispatch)
