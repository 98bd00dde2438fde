"""Reading models from the hub or a folder, and writing merged ones."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from transformers.utils import cached_file

# Copied as published: written again by transformers, they can be too new for the programs that serve them.
COMPANION_FILES = [
    *["tokenizer.json", "tokenizer_config.json", "tokenizer.model", "vocab.json", "merges.txt"],
    *["added_tokens.json", "special_tokens_map.json", "chat_template.jinja", "chat_template.json"],
    *["preprocessor_config.json", "processor_config.json"],
]
LOADERS: dict[str, Any] = {
    "causal": transformers.AutoModelForCausalLM,
    "encoder": transformers.AutoModel,
    "classifier": transformers.AutoModelForSequenceClassification,
}


def place(device: str) -> str:
    """Under torchrun, each rank takes a GPU of its own and joins the others."""
    if device == "auto":
        device = str(torch.accelerator.current_accelerator(check_available=True) or "cpu")
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        return device
    if device == "cuda":
        device = f"cuda:{os.environ['LOCAL_RANK']}"
        torch.cuda.set_device(device)
    if not torch.distributed.is_initialized():
        torch.distributed.init_process_group("gloo" if device == "cpu" else "nccl")
    return device


def arithmetic_of(precision: str, device: str) -> str:
    if precision in ("float32", "bfloat16"):
        return precision
    cpu = torch.cpu.get_capabilities() if device == "cpu" and precision == "fastest" else {}
    has_bfloat16 = device.startswith("cuda") or cpu.get("avx512_bf16") or cpu.get("bf16")
    return "bfloat16" if has_bfloat16 else "float32"


def read_network(source: str, kind: str, in_four_bits: bool = False, **options: Any) -> Any:
    if in_four_bits:
        options["quantization_config"] = transformers.BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=options["dtype"],
        )
    network, report = LOADERS[kind].from_pretrained(
        source, output_loading_info=True, trust_remote_code=False, **options
    )
    # transformers would fill them at random. An encoder's pooler is often absent, and is never used.
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise ValueError(f"it lacks {len(missing)} weights, such as {missing[0]}")
    for part in network.modules():
        # On such a CPU, bitsandbytes would repack the weights at the first sample, for inference alone.
        if hasattr(part, "support_avx512bf16_for_cpu"):
            part.support_avx512bf16_for_cpu = False
        if hasattr(part, "pos_ebd_size"):
            narrow_positions(part)
    return network


def narrow_positions(layer: Any) -> None:
    """DeBERTa scores each token against 512 relative positions, of which a short text can use few."""
    score, middle = layer.disentangled_attention_bias, layer.pos_ebd_size

    def narrowed(queries: torch.Tensor, keys: Any, distances: Any, positions: Any, scale: int) -> Any:
        layer.pos_ebd_size = reach = min(middle, queries.size(-2))
        return score(queries, keys, distances, positions[middle - reach : middle + reach], scale)

    layer.disentangled_attention_bias = narrowed


def lora_config(network: Any, lora: dict[str, Any], revision: str | None) -> peft.LoraConfig:
    """Every linear layer but the output. In a model that also sees or hears, only those that read text."""
    shape = {"r": lora["rank"], "lora_alpha": lora["scale"], "lora_dropout": lora["dropout"]}
    if network.config.get_text_config() is not network.config:
        decoder = next(name for name, part in network.named_modules() if part is network.get_decoder())
        shape["exclude_modules"] = f"(?!{re.escape(decoder)}).*"
    return peft.LoraConfig(task_type="CAUSAL_LM", target_modules="all-linear", revision=revision, **shape)


def write_merged(source: str, revision: str | None, adapter: str, dtype: str, folder: str) -> None:
    base = read_network(source, "causal", revision=revision, dtype=dtype)
    adapted = peft.PeftModel.from_pretrained(base, adapter, torch_device="cpu")
    adapted.merge_and_unload(safe_merge=True).save_pretrained(folder)
    for name in COMPANION_FILES:
        if file := cached_file(source, name, revision=revision, _raise_exceptions_for_missing_entries=False):
            shutil.copyfile(file, Path(folder, name))
