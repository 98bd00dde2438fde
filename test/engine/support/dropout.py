"""Prints what the engine's adapter makes of a matrix of ones, when the adapter is all of the layer."""

import json
import sys
from pathlib import Path

import peft
import torch

sys.path.insert(0, str(Path(__file__).parents[3] / "engine"))
from linear import adapted

config = peft.LoraConfig(r=5, lora_alpha=5, lora_dropout=0.05, target_modules=["0"])
layer = peft.inject_adapter_in_model(config, torch.nn.Sequential(torch.nn.Linear(5, 5, bias=False)))[0]
with torch.no_grad():
    layer.weight.zero_()
    layer.lora_A["default"].weight.copy_(torch.eye(5))
    layer.lora_B["default"].weight.copy_(torch.eye(5))
torch.manual_seed(0)
print(json.dumps(adapted(layer.train(), torch.ones(1, 8001, 5)).flatten().tolist()))
