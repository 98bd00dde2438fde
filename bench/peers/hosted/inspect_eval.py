"""The hosted rows' work in Inspect. Its one argument is a JSON file of settings and samples."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate

work = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
samples = [Sample(input=work["shared"] + one["own"], target=one["target"]) for one in work["samples"]]
[log] = eval(
    Task(dataset=samples, solver=generate(cache=work["isCached"]), scorer=includes(ignore_case=False)),
    model="openai-api/local/scripted",
    model_base_url=work["url"],
    max_connections=work["concurrency"],
    display="none",
    log_samples=False,
    log_realtime=False,
    ctl_server=False,
)
if log.results is None:
    sys.exit(str(log.error))
scored = log.results.completed_samples
print(
    json.dumps({"scored": scored, "right": round(scored * log.results.scores[0].metrics["accuracy"].value)})
)
