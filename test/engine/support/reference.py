"""The plain way to do what the engine does: transformers, peft and automatic differentiation, one row at a
time. It shares no code with the engine. Each line of input names a function, and gets its result back."""

import json
import sys
import warnings
from pathlib import Path

import peft
import torch
import transformers

warnings.simplefilter("ignore")
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load(model, adapter=None, **options):
    network = transformers.AutoModelForCausalLM.from_pretrained(model, attn_implementation="eager", **options)
    if adapter:
        network = peft.PeftModel.from_pretrained(network, adapter, is_trainable=True)
    return network.eval()


def make_adapter(model, folder, seed, options):
    """A new adapter changes nothing, which would hide its absence. This one is random throughout."""
    torch.manual_seed(seed)
    shape = {"r": 4, "lora_alpha": 8, "lora_dropout": 0.3, "target_modules": "all-linear"}
    config = peft.LoraConfig(task_type="CAUSAL_LM", init_lora_weights=False, **shape, **options)
    peft.get_peft_model(load(model), config).save_pretrained(folder)


def next_logprobs(network, target):
    """One distribution for each token of the reply."""
    logits = network(torch.tensor([target["prompt"] + target["reply"]])).logits[0]
    return (logits[len(target["prompt"]) - 1 : -1] / target.get("temperature", 1)).log_softmax(dim=1)


def reply_logprobs(network, target):
    return next_logprobs(network, target).gather(1, torch.tensor(target["reply"])[:, None])[:, 0]


def logprobs(model, targets, adapter=None):
    network = load(model, adapter)
    return [reply_logprobs(network, target).tolist() for target in targets]


def likeliest(model, prompt, temperature, count):
    best = next_logprobs(load(model), {"prompt": prompt, "reply": [0], "temperature": temperature})[0]
    chances, tokens = best.exp().topk(count)
    return {"tokens": tokens.tolist(), "chances": chances.tolist()}


def shortfalls(model, adapter, targets):
    """How far each token's log-probability is below that of the likeliest token."""
    network = load(model, adapter)
    return [(next_logprobs(network, one).amax(1) - reply_logprobs(network, one)).tolist() for one in targets]


def likelihood_loss(network, targets):
    return -torch.cat([reply_logprobs(network, target) for target in targets]).mean()


def grpo_loss(network, frozen, rollouts, beta):
    losses = []
    for rollout in rollouts:
        current, anchor = reply_logprobs(network, rollout), reply_logprobs(frozen, rollout).detach()
        ratio = (current - current.detach()).exp()
        gain = torch.minimum(ratio * rollout["advantage"], ratio.clamp(0.8, 1.2) * rollout["advantage"])
        divergence = (anchor - current).exp() - (anchor - current) - 1
        losses.append((beta * divergence - gain).mean())
    return torch.stack(losses).mean()


def trained(network):
    return [weight for weight in network.parameters() if weight.requires_grad]


def flat(tensors):
    return torch.cat([tensor.flatten() for tensor in tensors]).tolist()


def guider_gradient(model, adapter, frozen, rollouts, controller, alpha, beta):
    network = load(model, adapter)
    policy_loss = grpo_loss(network, load(model, frozen), rollouts, beta)
    return flat(
        torch.autograd.grad(policy_loss + alpha * likelihood_loss(network, controller), trained(network))
    )


def sft_gradient(model, adapter, targets):
    network = load(model, adapter)
    return flat(torch.autograd.grad(likelihood_loss(network, targets), trained(network)))


def four_bit_gradient(model, adapter, targets):
    nf4 = {"bnb_4bit_quant_type": "nf4", "bnb_4bit_use_double_quant": True}
    config = transformers.BitsAndBytesConfig(load_in_4bit=True, **nf4)
    network = load(model, adapter, quantization_config=config, device_map="cpu")
    for part in network.modules():
        # bitsandbytes repacks a layer for inference alone unless it is training.
        part.training = type(part).__name__ == "Linear4bit"
    return flat(torch.autograd.grad(likelihood_loss(network, targets), trained(network)))


def sft_weights(model, adapter, batches, rate, clip):
    """The adapter after an update on each batch, as transformers' Trainer schedules them."""
    network = load(model, adapter)
    optimizer = torch.optim.AdamW(trained(network), rate, weight_decay=0)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, 0, max(1, len(batches)))
    for batch in batches:
        likelihood_loss(network, batch).backward()
        torch.nn.utils.clip_grad_norm_(trained(network), clip)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return flat(trained(network))


def saved_gradient(folder):
    """After one step, AdamW's first moment is the gradient times a constant."""
    saved = torch.load(Path(folder, "optimizer.pt"))
    decay = saved["param_groups"][0]["betas"][0]
    return flat(state["exp_avg"] / (1 - decay) for _, state in sorted(saved["state"].items()))


def generate(model, rows, stops, adapter=None, merge=False):
    network = load(model, adapter).merge_and_unload() if merge else load(model, adapter)
    replies = []
    for row in rows:
        prompt = torch.tensor([row["prompt"]])
        options = {"max_new_tokens": row["maxTokens"], "do_sample": False, "eos_token_id": stops}
        output = network.generate(input_ids=prompt, attention_mask=torch.ones_like(prompt), **options)
        replies.append(output[0, prompt.shape[1] :].tolist())
    return replies


def chat_tokens(model, chats, opens):
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    return [tokenizer.apply_chat_template(chat, add_generation_prompt=opens)["input_ids"] for chat in chats]


for line in sys.stdin:
    name, arguments = json.loads(line)
    print(json.dumps(globals()[name](**arguments)), flush=True)
