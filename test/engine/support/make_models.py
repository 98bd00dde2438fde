"""Writes tiny random models of real architectures, with a real model's tokenizer, into the given folder."""

import sys
from pathlib import Path

import torch
import transformers

tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
shape = {
    "vocab_size": len(tokenizer),
    "hidden_size": 48,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 12,
    "max_position_embeddings": 4096,
    "bos_token_id": tokenizer.bos_token_id,
    "eos_token_id": tokenizer.eos_token_id,
    "pad_token_id": tokenizer.pad_token_id,
    # With the usual small, tied weights, a model repeats its last token whatever came before.
    "initializer_range": 0.3,
    "tie_word_embeddings": False,
    # So that a pass which leaves dropout on is caught.
    "attention_dropout": 0.1,
}
configs = {
    "llama": transformers.LlamaConfig(**shape),
    "sliding": transformers.Gemma3TextConfig(
        **shape, sliding_window=8, layer_types=["sliding_attention", "full_attention"]
    ),
}

transformers.logging.disable_progress_bar()
for name, config in configs.items():
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(Path(sys.argv[1], name))
    tokenizer.save_pretrained(Path(sys.argv[1], name))
