"""A loaded network with its adapter and its optimizer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import load_file, save_file
from torch.utils.checkpoint import checkpoint
from transformers.modeling_layers import GradientCheckpointingLayer

from linear import Forward, adapted, fixed, folded, is_plain_lora

TRAINED, FROZEN = "default", "frozen"
WEIGHTS_FILE, OPTIMIZER_FILE = "adapter_model.safetensors", "optimizer.pt"


class Model:
    def __init__(self, network: Any, shares_prefixes: bool) -> None:
        self.network = network
        self.shares_prefixes = shares_prefixes
        self.lora_layers: list[torch.nn.Module] = []
        # Copies of the weights, kept from one batch of samples to the next.
        self.folded_layers: dict[torch.nn.Module, Forward] = {}

    def add_adapter(self, config: peft.PeftConfig) -> None:
        self.network = peft.get_peft_model(self.network, config)
        self.lora_layers = [part for part in self.network.modules() if is_plain_lora(part)]
        for layer in self.lora_layers:
            layer.forward = partial(adapted, layer)
        for head in self.plain_heads():
            head.forward = partial(fixed, head)

    def plain_heads(self) -> list[torch.nn.Module]:
        """The output layer, unless it is quantised or adapted."""
        head = self.network.get_output_embeddings()
        return [head] if type(head) is torch.nn.Linear else []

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
        self.folded_layers.clear()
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
        self.folded_layers.clear()
        vars(self).pop("optimizer", None)
        if with_optimizer:
            state = torch.load(Path(folder, OPTIMIZER_FILE), map_location="cpu", weights_only=True)
            self.optimizer.load_state_dict(state)

    @contextmanager
    def under(self, adapter: str) -> Iterator[None]:
        """Training needs the memory of the merged weights."""
        self.folded_layers.clear()
        if adapter == TRAINED:
            yield
            return
        self.network.set_adapter(adapter)
        try:
            yield
        finally:
            self.network.set_adapter(TRAINED)

    def recomputing(self, is_on: bool) -> AbstractContextManager[None]:
        """Gradient checkpointing. transformers' own acts only in training mode, which turns dropout on."""
        parts = self.network.modules() if is_on else []
        layers = [part for part in parts if isinstance(part, GradientCheckpointingLayer)]
        return replacing({layer: partial(checkpoint, layer.forward, use_reentrant=False) for layer in layers})

    def merged(self) -> AbstractContextManager[None]:
        """Folds the adapter into copies of the weights. In 16 bits that would round small updates away."""
        if self.lora_layers and self.network.dtype == torch.float32 and not self.folded_layers:
            self.folded_layers = {layer: folded(layer) for layer in self.lora_layers + self.plain_heads()}
        return replacing(self.folded_layers)


@contextmanager
def replacing(forwards: Mapping[Any, Callable[..., Any]]) -> Iterator[None]:
    originals = {layer: layer.forward for layer in forwards}
    try:
        for layer, forward in forwards.items():
            layer.forward = forward
        yield
    finally:
        for layer, forward in originals.items():
            layer.forward = forward
