"""Seeded continuations. Each row has its own random numbers, so the rest of its batch cannot change it."""

from typing import TypedDict

import torch
from torch import Tensor

from decoding import RowDecoder, TreeDecoder


class Row(TypedDict):
    end: int
    seed: int
    limit: int


def continue_rows(
    decoder: TreeDecoder | RowDecoder, rows: list[Row], temperature: float, top_p: float, stops: list[int]
) -> list[list[int]]:
    generators = [torch.Generator().manual_seed(row["seed"]) for row in rows]
    replies: list[list[int]] = [[] for _ in rows]
    live = list(range(len(rows)))
    while True:
        draws = torch.cat([torch.rand(1, generator=generators[row]) for row in live])
        tokens = choose(decoder.logits.float(), draws.to(decoder.logits.device), temperature, top_p)
        for row, token in zip(live, tokens.tolist(), strict=True):
            replies[row].append(token)
        going = [replies[row][-1] not in stops and len(replies[row]) < rows[row]["limit"] for row in live]
        if not any(going):
            return replies
        if not all(going):
            places = [place for place, goes in enumerate(going) if goes]
            live, tokens = [live[place] for place in places], tokens[places]
            decoder.keep(torch.tensor(places, device=tokens.device))
        decoder.advance(tokens)


def choose(logits: Tensor, draws: Tensor, temperature: float, top_p: float) -> Tensor:
    if not logits.amax(dim=1).isfinite().all():
        raise FloatingPointError("the model's logits are not finite")
    if temperature == 0:
        return logits.argmax(dim=1)
    chances = (logits / temperature).softmax(dim=1)
    if top_p == 1:
        return draw_from(chances, draws)
    # The nucleus is nearly always among the first few tokens, and sorting them all is slow.
    best, tokens = chances.topk(min(256, chances.shape[1]))
    if (best.sum(dim=1) < top_p).any():
        best, tokens = chances.sort(descending=True)
    nucleus = best * (best.cumsum(dim=1) - best < top_p)
    return tokens.gather(1, draw_from(nucleus, draws)[:, None])[:, 0]


def draw_from(chances: Tensor, draws: Tensor) -> Tensor:
    totals = chances.cumsum(dim=1)
    return torch.searchsorted(totals, (1 - draws[:, None]) * totals[:, -1:])[:, 0]
