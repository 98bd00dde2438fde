"""A loaded network with its adapter and its optimizer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import load_file, save_file
from torch.utils.checkpoint import checkpoint
from transformers.modeling_layers import GradientCheckpointingLayer

TRAINED, FROZEN = "default", "frozen"
WEIGHTS_FILE, OPTIMIZER_FILE = "adapter_model.safetensors", "optimizer.pt"


def is_plain_lora(layer: torch.nn.Module) -> bool:
    """Merging any other kind changes more than the layer's weight, or cannot be done."""
    return isinstance(layer, peft.tuners.lora.Linear) and not (layer.lora_variant or layer.lora_bias[TRAINED])


class Model:
    def __init__(self, network: Any, shares_prefixes: bool) -> None:
        self.network = network
        self.shares_prefixes = shares_prefixes

    def add_adapter(self, config: peft.PeftConfig) -> None:
        self.network = peft.get_peft_model(self.network, config)

    @cached_property
    def optimizer(self) -> torch.optim.Optimizer:
        trained = [weight for weight in self.network.parameters() if weight.requires_grad]
        return torch.optim.AdamW(trained, weight_decay=0, fused=True)

    def step(self, rate: float, clip: float) -> float:
        (group,) = self.optimizer.param_groups
        group["lr"] = rate
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            for weight in group["params"]:
                # A rank may have been dealt no case.
                weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad
                torch.distributed.all_reduce(weight.grad)
        norm = torch.nn.utils.clip_grad_norm_(group["params"], clip)
        if not norm.isfinite():
            raise FloatingPointError("the gradient is not finite")
        self.optimizer.step()
        self.optimizer.zero_grad()
        return float(norm)

    def adapter_weights(self) -> dict[str, torch.Tensor]:
        return dict(peft.get_peft_model_state_dict(self.network, save_embedding_layers=False))

    def freeze(self) -> None:
        if FROZEN not in self.network.peft_config:
            self.network.add_adapter(FROZEN, self.network.peft_config[TRAINED])
        peft.set_peft_model_state_dict(self.network, self.adapter_weights(), FROZEN)

    def save(self, folder: str, with_optimizer: bool) -> None:
        # Adapters get passed around, and peft's own saving writes the base folder's whole path into them.
        config = self.network.peft_config[TRAINED]
        if (base := Path(config.base_model_name_or_path)).is_absolute():
            config = replace(config, base_model_name_or_path=f"./{base.name}")
        replace(config, inference_mode=True).save_pretrained(folder)
        save_file(self.adapter_weights(), Path(folder, WEIGHTS_FILE), {"format": "pt"})
        if with_optimizer:
            torch.save(self.optimizer.state_dict(), Path(folder, OPTIMIZER_FILE))

    def restore(self, folder: str, with_optimizer: bool) -> None:
        weights = load_file(Path(folder, WEIGHTS_FILE))
        # peft only warns of these, and would run on with an untrained layer.
        if missing := sorted(self.adapter_weights().keys() ^ weights.keys()):
            raise ValueError(
                f"the adapter and its model differ in {len(missing)} weights, such as {missing[0]}"
            )
        peft.set_peft_model_state_dict(self.network, weights)
        vars(self).pop("optimizer", None)
        if with_optimizer:
            state = torch.load(Path(folder, OPTIMIZER_FILE), map_location="cpu", weights_only=True)
            self.optimizer.load_state_dict(state)

    @contextmanager
    def under(self, adapter: str) -> Iterator[None]:
        if adapter == TRAINED:
            yield
            return
        self.network.set_adapter(adapter)
        try:
            yield
        finally:
            self.network.set_adapter(TRAINED)

    @contextmanager
    def recomputing(self, is_on: bool) -> Iterator[None]:
        """Gradient checkpointing. transformers' own acts only in training mode, which turns dropout on."""
        parts = self.network.modules() if is_on else []
        layers: list[Any] = [part for part in parts if isinstance(part, GradientCheckpointingLayer)]
        for layer in layers:
            layer.forward = partial(checkpoint, layer.forward, use_reentrant=False)
        try:
            yield
        finally:
            for layer in layers:
                del layer.forward

    @contextmanager
    def merged(self) -> Iterator[None]:
        """Folds the adapter into copies of the weights. In 16 bits that would round small updates away."""
        is_exact = self.network.dtype == torch.float32
        layers = [part for part in self.network.modules() if is_exact and is_plain_lora(part)]
        originals = [layer.weight.data for layer in layers]
        try:
            for layer in layers:
                layer.weight.data = layer.weight.data.clone()
                layer.merge(adapter_names=[TRAINED])
            yield
        finally:
            for layer, original in zip(layers, originals, strict=True):
                layer.weight.data = original
                layer.merged_adapters.clear()
