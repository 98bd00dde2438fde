"""The memory of the largest training pass that the defaults allow, on a model of Qwen3-14B's shape.

It runs the engine's own attention, adapter and checkpointing on PyTorch's meta device, which has shapes and
no numbers, and adds up the tensors that are alive at once. Run it with the engine's Python."""

import sys
import weakref
from pathlib import Path

import torch
import transformers
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

sys.path.insert(0, str(Path(__file__).parent.parent / "engine"))
from attention import TREE_ATTENTION, Layout, masked
from loading import lora_config
from model import Model

PROMPT_TOKENS, REPLIES, REPLY_TOKENS, SAMPLING_TOKENS = 2048, 8, 256, 48_000
SHAPE = transformers.Qwen3Config(
    vocab_size=151_936,
    hidden_size=5120,
    intermediate_size=17_408,
    num_hidden_layers=40,
    num_attention_heads=40,
    num_key_value_heads=8,
    head_dim=128,
    tie_word_embeddings=False,
)


class Peak(TorchDispatchMode):
    def __init__(self, network):
        super().__init__()
        self.alive = {id(weight.untyped_storage()): 0 for weight in network.parameters()}
        self.most = 0

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **(kwargs or {}))
        for storage in (one.untyped_storage() for one in tree_leaves(result) if torch.is_tensor(one)):
            if id(storage) not in self.alive:
                self.alive[id(storage)] = storage.nbytes()
                weakref.finalize(storage, self.alive.pop, id(storage))
        self.most = max(self.most, sum(self.alive.values()))
        return result


def peak_of_a_pass(model, recompute):
    prompt = {"tokens": [0] * PROMPT_TOKENS, "parent": None}
    layout = Layout([prompt, *[{"tokens": [0] * REPLY_TOKENS, "parent": 0}] * REPLIES], torch.device("cpu"))
    vars(layout).update({name: tensor.to("meta") for name, tensor in vars(layout).items()})
    slots = layout.slots[PROMPT_TOKENS:]
    model.network.zero_grad()
    with Peak(model.network) as peak:
        with model.recomputing(recompute):
            inputs = {"input_ids": layout.tokens[None], "position_ids": layout.positions[None]}
            attend = masked(layout.visible_from(layout.slots), layout.positions, layout.positions)
            output = model.network(**inputs, logits_to_keep=slots, use_cache=False, attend=attend)
        (output.logits[0].float() / 0.7).log_softmax(dim=1)[slots, slots].sum().backward()
    return peak.most


with torch.device("meta"):
    network = transformers.AutoModelForCausalLM.from_config(SHAPE, dtype="bfloat16").eval()
    weights = network.num_parameters()
    network.set_attn_implementation(TREE_ATTENTION)
    model = Model(network, shares_prefixes=True)
    model.add_adapter(lora_config(network, {"rank": 64, "scale": 128, "dropout": 0.0}, None))
adapter = sum(weight.nbytes for weight in network.parameters() if weight.requires_grad)
cached_token = 2 * 2 * SHAPE.num_hidden_layers * SHAPE.num_key_value_heads * SHAPE.head_dim

for name, size in {
    f"{weights / 1e9:.1f} billion weights in bfloat16": 2 * weights,
    "the adapter, its frozen copy, its gradient and AdamW's two moments": 5 * adapter,
    "a pass with gradient checkpointing": peak_of_a_pass(model, recompute=True),
    "a pass without": peak_of_a_pass(model, recompute=False),
    "the prompts' keys and values, with their gradient or with a batch of samples": 2
    * SAMPLING_TOKENS
    * cached_token,
}.items():
    print(f"{size / 1e9:6.1f} GB  {name}")
