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
windowed = {**shape, "sliding_window": 8, "layer_types": ["sliding_attention", "full_attention"]}
gemma4 = {**windowed, "global_head_dim": 16, "final_logit_softcapping": 30.0}
eyes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
configs = {
    "llama": transformers.LlamaConfig(**shape),
    "qwen3": transformers.Qwen3Config(**windowed, use_sliding_window=True),
    "gemma2": transformers.Gemma2Config(**windowed, attn_logit_softcapping=1.0),
    "gemma3": transformers.Gemma3TextConfig(**windowed),
    "gemma3-vision": transformers.Gemma3Config(
        text_config=windowed, vision_config=eyes, tie_word_embeddings=False
    ),
    "gemma4": transformers.Gemma4UnifiedConfig(
        text_config={**gemma4, "attention_k_eq_v": True, "num_global_key_value_heads": 1},
        tie_word_embeddings=False,
    ),
    "gemma4-shared-cache": transformers.Gemma4TextConfig(
        # Four layers of larger weights would magnify rounding to near the tests' tolerance.
        **{
            **gemma4,
            "num_hidden_layers": 4,
            "layer_types": 2 * windowed["layer_types"],
            "initializer_range": 0.1,
        },
        num_kv_shared_layers=2,
        vocab_size_per_layer_input=len(tokenizer),
        hidden_size_per_layer_input=4,
    ),
}

transformers.logging.disable_progress_bar()
for name, config in configs.items():
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(Path(sys.argv[1], name))
    tokenizer.save_pretrained(Path(sys.argv[1], name))

# With its output layer frozen, so narrow a model can be sure of a token only if there are few.
words = "Decision flow:\n1. Fever\n1. Rash\nAnswer: A\nAnswer: B each condition checked as a numbered line"
few = tokenizer.train_new_from_iterator([words], vocab_size=400)
torch.manual_seed(0)
pupil = transformers.LlamaConfig(**{**shape, "vocab_size": len(few), "attention_dropout": 0.0})
transformers.AutoModelForCausalLM.from_config(pupil).save_pretrained(Path(sys.argv[1], "pupil"))
few.save_pretrained(Path(sys.argv[1], "pupil"))
