"""Takes TRL's steps as a job file describes them, and prints each one's time and length of reply."""

import json
import sys
import time
from pathlib import Path

import datasets
import peft
import torch
import transformers
import trl

job = json.loads(Path(sys.argv[1]).read_text())
seconds = []


class Clock(transformers.TrainerCallback):
    def on_step_begin(self, *_, **__):
        self.start = time.perf_counter()

    def on_step_end(self, *_, **__):
        if job["device"] == "cuda":
            torch.cuda.synchronize()
        seconds.append(time.perf_counter() - self.start)


base = transformers.AutoModelForCausalLM.from_pretrained(job["model"], dtype=job["precision"])
# From a trained adapter, GRPO's reference is a frozen copy of it, as ours is.
model = peft.PeftModel.from_pretrained(base, job["adapter"], is_trainable=True)
settings = {
    "output_dir": job["out"],
    "use_cpu": job["device"] == "cpu",
    "bf16": job["precision"] == "bfloat16",
    "gradient_checkpointing": False,
    "save_strategy": "no",
    "report_to": "none",
    "disable_tqdm": True,
    "logging_steps": 1,
    **job["settings"],
}
parts = {"model": model, "train_dataset": datasets.Dataset.from_list(job["rows"]), "callbacks": [Clock()]}


def reward(completions, **_):
    return [float(index % 2) for index in range(len(completions))]


if "completion" in job["rows"][0]:
    trainer = trl.SFTTrainer(args=trl.SFTConfig(**settings), **parts)
else:
    trainer = trl.GRPOTrainer(args=trl.GRPOConfig(**settings), reward_funcs=reward, **parts)
trainer.train()
logs = [log for log in trainer.state.log_history if "loss" in log]
steps = [
    {"seconds": took, "replyTokens": log.get("completions/mean_length"), "loss": log["loss"]}
    for took, log in zip(seconds, logs, strict=True)
]
print(json.dumps(steps))
