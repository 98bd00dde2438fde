"""What the engine can be asked. src/engine/verbs.ts gives the meaning of each argument."""

import base64
import itertools
from typing import Any

import huggingface_hub
import peft
import torch
import transformers
from transformers.utils import cached_file, extract_commit_hash

from attention import TREE_ATTENTION, Layout, Segment, takes_prefix_trees
from decoding import RowDecoder, TreeDecoder
from loading import arithmetic_of, lora_config, place, read_network, write_merged
from model import TRAINED, Model
from passes import Cache, Known, differentiate, pick_logprobs, prefill, run
from sampling import Row, continue_rows

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
huggingface_hub.utils.enable_progress_bars()


class Verbs:
    def __init__(self) -> None:
        self.held: dict[int, Any] = {}
        self.handles = itertools.count(1)
        self.graph: torch.Tensor | None = None

    def _hold(self, thing: object) -> int:
        handle = next(self.handles)
        self.held[handle] = thing
        return handle

    def survey(self) -> dict[str, str]:
        return {"torch": torch.__version__, "device": place("auto")}

    def describe(self, source: str, revision: str | None = None) -> dict[str, Any]:
        config_file = cached_file(source, "config.json", revision=revision)
        options: dict[str, Any] = {
            "revision": extract_commit_hash(config_file, None),
            "trust_remote_code": False,
        }
        config = transformers.AutoConfig.from_pretrained(source, **options)
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(source, **options)
        try:
            generation = transformers.GenerationConfig.from_pretrained(source, revision=options["revision"])
        except OSError:
            generation = transformers.GenerationConfig.from_model_config(config)
        return {
            "revision": options["revision"],
            "tokenizer": tokenizer.backend_tokenizer.to_str(),
            "chatTemplate": tokenizer.get_chat_template() if tokenizer.chat_template else None,
            "specialTokens": tokenizer.special_tokens_map,
            "stopTokens": [generation.eos_token_id, tokenizer.eos_token_id],
            "contextTokens": getattr(config.get_text_config(), "max_position_embeddings", None),
        }

    def load(
        self,
        source: str,
        kind: str,
        revision: str | None = None,
        device: str = "auto",
        precision: str = "auto",
        adapter: str | None = None,
        lora: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        device = place(device)
        dtype = arithmetic_of(precision, device)
        network = read_network(
            source, kind, precision == "4bit", revision=revision, dtype=dtype, device_map=device
        )
        model = Model(network, kind == "causal" and takes_prefix_trees(network))
        if model.shares_prefixes:
            network.set_attn_implementation(TREE_ATTENTION)
        if adapter:
            model.add_adapter(peft.PeftConfig.from_pretrained(adapter))
            model.restore(adapter, with_optimizer=False)
        elif lora:
            torch.manual_seed(lora["seed"])
            model.add_adapter(lora_config(network, lora, revision))
        return {
            "model": self._hold(model),
            "device": device,
            "precision": f"4 bits with {dtype} arithmetic" if precision == "4bit" else dtype,
            "sharesPrefixes": model.shares_prefixes,
        }

    def _known(self, layout: Layout, known: dict[str, Any] | None) -> Known:
        if known is None:
            return Known(Cache(layout), torch.full_like(layout.slots, -1))
        return Known(self.held[known["handle"]], layout.slots.new_tensor(known["slots"]))

    @torch.no_grad()
    def prefill(self, model: int, segments: list[Segment], adapter: str) -> int:
        loaded: Model = self.held[model]
        network = loaded.network.eval()
        layout = Layout(segments, network.device)
        with loaded.merged() if adapter == TRAINED else loaded.under(adapter):
            return self._hold(prefill(network, layout, self._known(layout, None), layout.slots[-1:])[0])

    @torch.inference_mode()
    def sample(
        self,
        model: int,
        segments: list[Segment],
        rows: list[Row],
        temperature: float,
        top_p: float,
        stops: list[int],
        known: dict[str, Any] | None = None,
    ) -> list[list[int]]:
        loaded: Model = self.held[model]
        network = loaded.network.eval()
        layout = Layout(segments, network.device)
        ends = torch.tensor([row["end"] for row in rows], device=network.device)
        with loaded.merged():
            decoder = (
                TreeDecoder(network, layout, ends, self._known(layout, known))
                if loaded.shares_prefixes
                else RowDecoder(network, layout, ends)
            )
            return continue_rows(decoder, rows, temperature, top_p, stops)

    def forward(
        self,
        model: int,
        segments: list[Segment],
        slots: list[int],
        temperatures: list[float],
        picks: list[tuple[int, int]],
        adapter: str,
        keep_graph: bool,
        known: dict[str, Any] | None = None,
        recompute: bool = False,
        dropout_seed: int | None = None,
    ) -> list[float]:
        loaded: Model = self.held[model]
        network = loaded.network.train(dropout_seed is not None)
        torch.manual_seed(dropout_seed or 0)
        layout = Layout(segments, network.device)
        cached, wanted = self._known(layout, known), layout.slots[slots]
        with loaded.under(adapter), loaded.recomputing(recompute), torch.set_grad_enabled(keep_graph):
            logits = (
                run(network, layout, layout.slots[cached.slots < 0], cached, wanted)
                if loaded.shares_prefixes
                else network(input_ids=layout.tokens[None], logits_to_keep=wanted, use_cache=False).logits[0]
            )
            divisors = torch.tensor(temperatures, device=network.device)
            logprobs = pick_logprobs(logits, divisors, *wanted.new_tensor(picks).unbind(dim=1))
        if not logprobs.isfinite().all():
            raise FloatingPointError("the log-probabilities are not finite")
        self.graph = logprobs if keep_graph else None
        return list(logprobs.tolist())

    def backward(self, weights: list[float]) -> None:
        assert self.graph is not None
        self.graph.backward(-self.graph.new_tensor(weights))
        self.graph = None

    def unwind(self, model: int, handle: int, tokens: int, recompute: bool) -> None:
        loaded: Model = self.held[model]
        cache: Cache = self.held[handle]
        slots = cache.layout.slots
        with loaded.under(TRAINED), loaded.recomputing(recompute):
            for part in reversed(slots.tensor_split(-(-len(slots) // tokens))) if cache.gradients else []:
                differentiate(loaded.network.eval(), cache, part)
        cache.gradients.clear()

    def step(self, model: int, rate: float, clip: float) -> float:
        return float(self.held[model].step(rate, clip))

    @torch.no_grad()
    def _read(self, model: int, rows: list[list[int]], **options: bool) -> Any:
        network = self.held[model].network.eval()
        width = max(map(len, rows))
        padding = network.config.pad_token_id or 0
        tokens = torch.tensor([row + [padding] * (width - len(row)) for row in rows], device=network.device)
        mask = torch.tensor(
            [[index < len(row) for index in range(width)] for row in rows], device=network.device
        )
        return network(input_ids=tokens, attention_mask=mask.long(), **options)

    def classify(self, model: int, rows: list[list[int]]) -> list[dict[str, float]]:
        labels = self.held[model].network.config.id2label
        chances = self._read(model, rows).logits.softmax(dim=1).tolist()
        return [{label: row[index] for index, label in labels.items()} for row in chances]

    def embed(self, model: int, rows: list[list[int]], layer: int) -> list[str]:
        output = self._read(model, rows, output_hidden_states=True)
        vectors = output.hidden_states[layer].float().cpu().numpy()
        return [base64.b64encode(vectors[i, : len(row)].tobytes()).decode() for i, row in enumerate(rows)]

    def freeze(self, model: int) -> None:
        self.held[model].freeze()

    def save(self, model: int, folder: str, optimizer: bool) -> None:
        self.held[model].save(folder, optimizer)

    def restore(self, model: int, folder: str, optimizer: bool) -> None:
        self.held[model].restore(folder, optimizer)

    def merge(self, source: str, adapter: str, dtype: str, folder: str, revision: str | None = None) -> None:
        write_merged(source, revision, adapter, dtype, folder)

    def release(self, handle: int) -> None:
        del self.held[handle]
