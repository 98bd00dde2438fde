"""A loaded network with its adapter and its optimizer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import load_file

TRAINED, FROZEN = "default", "frozen"
OPTIMIZER_FILE = "optimizer.pt"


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
        self.network.save_pretrained(folder, selected_adapters=[TRAINED], save_embedding_layers=False)
        if with_optimizer:
            torch.save(self.optimizer.state_dict(), Path(folder, OPTIMIZER_FILE))

    def restore(self, folder: str, with_optimizer: bool) -> None:
        weights = load_file(Path(folder, "adapter_model.safetensors"))
        # peft only warns of these, and would run on with an untrained layer.
        if missing := sorted(self.adapter_weights().keys() ^ weights.keys()):
            raise ValueError(
                f"the adapter and its model differ in {len(missing)} weights, such as {missing[0]}"
            )
        peft.set_peft_model_state_dict(self.network, weights)
        vars(self).pop("optimizer", None)
        if with_optimizer:
            self.optimizer.load_state_dict(torch.load(Path(folder, OPTIMIZER_FILE), map_location="cpu"))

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
    def merged(self) -> Iterator[None]:
        """Folds the adapter into copies of the weights. In 16 bits that would round small updates away."""
        is_exact = self.network.dtype == torch.float32
        layers = [
            part for part in self.network.modules() if is_exact and isinstance(part, peft.tuners.lora.Linear)
        ]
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
