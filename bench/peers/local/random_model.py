"""Writes a model of the named one's shape with random weights, which all but never ends a reply early."""

import sys

import torch
import transformers

name, folder = sys.argv[1:]
torch.manual_seed(0)
config = transformers.AutoConfig.from_pretrained(name)
transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
transformers.AutoTokenizer.from_pretrained(name).save_pretrained(folder)
