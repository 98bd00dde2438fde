"""Writes the `bert-score` package's F1 for each pair into test/golden/bertscore.jsonl.

Needs `bert-score==0.3.13` and `transformers==4.57.1`. Under transformers 5 the package's request for a space
before RoBERTa's first word has no effect, and its scores are not those that its baselines were made with.
"""

import json
from pathlib import Path

import bert_score

GOLDEN = Path(__file__).parent.parent / "test/golden/bertscore.jsonl"
ENCODERS = [
    ("en", "FacebookAI/roberta-base"),
    ("en", "FacebookAI/roberta-large"),
    ("zh", "google-bert/bert-base-chinese"),
]

rows = [json.loads(line) for line in GOLDEN.read_text(encoding="utf-8").splitlines()]
for language, encoder in ENCODERS:
    pairs = [row for row in rows if row["language"] == language]
    name = encoder.split("/")[1]
    for scale in ("raw", "rescaled"):
        _, _, scores = bert_score.score(
            [pair["predicted"] for pair in pairs],
            [pair["reference"] for pair in pairs],
            model_type=encoder,
            num_layers=bert_score.utils.model2layers[name],
            lang=language,
            batch_size=4,
            rescale_with_baseline=scale == "rescaled",
            baseline_path=Path(bert_score.__file__).parent / f"rescale_baseline/{language}/{name}.tsv",
        )
        for pair, score in zip(pairs, scores.tolist(), strict=True):
            pair.setdefault(scale, {})[encoder] = round(score, 6)
GOLDEN.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
