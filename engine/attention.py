"""Attention over a prefix tree. Shapes: B rows, H query heads, K key heads, T tokens, D head size."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypedDict

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, PreTrainedModel
from transformers.cache_utils import get_layer_types_and_kwargs

TREE_ATTENTION = "prefix_tree"
# These pass each layer's window to its attention. Others may keep it in their own mask, which is not used.
TELL_THEIR_WINDOW = {"gemma3_text", "gemma4_text", "gemma4_unified_text", "qwen3"}


class Layer(NamedTuple):
    number: int
    scale: float
    dropout: float
    # How many tokens a query sees, counting itself.
    window: float


# (layer, query [B,H,T,D], key and value [B,K,T,D]) -> [B,T,H,D]
Attend = Callable[[Layer, Tensor, Tensor, Tensor], Tensor]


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


def block_size(device: torch.device) -> int:
    """How many tokens to take at once. A CPU wants them to stay in its cache, and a GPU wants few calls."""
    return 256 if device.type == "cpu" else 2048


def hiding(visible: Tensor, dtype: torch.dtype) -> Tensor:
    """What to add to attention's scores."""
    return torch.zeros_like(visible, dtype=dtype).masked_fill(~visible, -torch.inf)


def masked(visible: Tensor, query_positions: Tensor, key_positions: Tensor) -> Attend:
    """The queries' own keys come last. Queries go in blocks, and each leaves out the keys that follow it."""
    size = block_size(visible.device)
    earlier = len(key_positions) - len(query_positions)

    @cache
    def masks_for(window: float, dtype: torch.dtype) -> list[Tensor]:
        blocks = (visible & (key_positions > query_positions[:, None] - window)).split(size)
        return [hiding(block[:, : earlier + size * count], dtype) for count, block in enumerate(blocks, 1)]

    def attend(layer: Layer, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        if not query.is_cpu:
            # CUDA's fused kernels take a mask only when there are as many key heads as query heads.
            key, value = (part.repeat_interleave(query.shape[1] // part.shape[1], 1) for part in (key, value))
        outputs = []
        for block, mask in zip(query.split(size, dim=2), masks_for(layer.window, query.dtype), strict=True):
            keys, values = key[:, :, : mask.shape[1]], value[:, :, : mask.shape[1]]
            output = scaled_dot_product_attention(
                block, keys, values, mask, layer.dropout, scale=layer.scale, enable_gqa=query.is_cpu
            )
            outputs.append(output.transpose(1, 2))
        return torch.cat(outputs, dim=1)

    return attend


def takes_prefix_trees(network: PreTrainedModel) -> bool:
    """Linear attention, shared caches and capped or biased scores need the model's own attention."""
    config = network.config.get_text_config()
    windows = {"sliding_attention"} if config.model_type in TELL_THEIR_WINDOW else set()
    is_plain = set(get_layer_types_and_kwargs(config)[0]) <= {"full_attention", *windows}
    return is_plain and network.is_backend_compatible() and network.config._attn_implementation == "sdpa"


def dispatch(
    module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: None, *, attend: Attend, **options: Any
) -> tuple[Tensor, None]:
    scale = options.get("scaling") or query.shape[-1] ** -0.5
    window = options.get("sliding_window") or torch.inf
    layer = Layer(module.layer_idx, scale, options.get("dropout", 0.0), window)
    return attend(layer, query, key, value), None


AttentionInterface.register(TREE_ATTENTION, dispatch)
