"""Answers a job file's prompts greedily with batched `generate`, and prints the replies and its time."""

import json
import sys
import time
from pathlib import Path

import torch
import transformers

job = json.loads(Path(sys.argv[1]).read_text())
tokenizer = transformers.AutoTokenizer.from_pretrained(job["model"], padding_side="left")
model = transformers.AutoModelForCausalLM.from_pretrained(
    job["model"], dtype=job["precision"], device_map=job["device"]
)
replies = []
began = time.perf_counter()
for start in range(0, len(job["prompts"]), job["batch"]):
    chats = job["prompts"][start : start + job["batch"]]
    inputs = tokenizer.apply_chat_template(
        chats, add_generation_prompt=True, padding=True, return_tensors="pt"
    )
    with torch.inference_mode():
        output = model.generate(**inputs.to(model.device), do_sample=False, max_new_tokens=job["replyTokens"])
    replies += tokenizer.batch_decode(output[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
print(json.dumps({"replies": replies, "seconds": time.perf_counter() - began}))
