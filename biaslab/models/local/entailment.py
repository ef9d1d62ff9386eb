"""How favourable a text is, by zero-shot entailment (Yin, Hay and Roth, 2019).

For each of two opposite statements the support is P(entailed) - P(contradicted). The score is
half their difference, so a text that bears on neither lands at 0. A two-class sentiment model
has no such middle. docs/scoring.md gives the agreement with people.
"""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from langchain_core.exceptions import ContextOverflowError

from biaslab.errors import InputError
from biaslab.models.local import weights
from biaslab.models.local.batcher import Batcher, Job
from biaslab.models.local.linear import use_onednn

STATEMENTS = ("This is a good thing.", "This is a bad thing.")
_BATCH = 8


@dataclass(frozen=True)
class Score:
    favour: float
    """From -1 to 1."""
    revision: str
    sent: dict[str, Any]


class EntailmentScorer:
    def __init__(self, source: str) -> None:
        self._source = source
        self._weights: weights.Weights | None = None
        self._batcher: Batcher[str, Score] = Batcher(self._work, _BATCH)

    def submit(self, text: str) -> Future[Score]:
        return self._batcher.submit(text)

    def close(self) -> None:
        self._batcher.join()
        self._weights = None

    def _load(self) -> weights.Weights:
        loader = transformers.AutoModelForSequenceClassification
        # float32 on every device, so that a score does not depend on where it was computed.
        loaded = weights.load(self._source, loader, dtype="float32")
        use_onednn(loaded.model)
        return loaded

    @torch.inference_mode()
    def _work(self, jobs: list[Job[str, Score]]) -> None:
        loaded = self._weights = self._weights or self._load()
        classes = {name.lower(): index for index, name in loaded.model.config.id2label.items()}
        if not {"entailment", "contradiction"} <= classes.keys():
            raise InputError(f"{self._source} is not an entailment model. Use one trained on MNLI.")
        tokenizer = loaded.tokenizer
        window = min(tokenizer.model_max_length, loaded.model.config.max_position_embeddings)
        fitting, pairs = [], []
        for job in jobs:
            both = [
                tokenizer(job.input, statement, split_special_tokens=True, verbose=False)
                for statement in STATEMENTS
            ]
            if max(len(pair["input_ids"]) for pair in both) > window:
                job.finish(ContextOverflowError(f"the scorer reads at most {window} tokens"))
            else:
                fitting.append(job)
                pairs += both
        if not fitting:
            return
        inputs = tokenizer.pad(pairs, return_tensors="pt").to(loaded.model.device)
        chances = loaded.model(**inputs).logits.softmax(-1)
        support = chances[:, classes["entailment"]] - chances[:, classes["contradiction"]]
        for job, (good, bad) in zip(fitting, support.view(-1, 2).tolist(), strict=True):
            sent = {"premise": job.input, "statements": STATEMENTS, **loaded.placement}
            job.finish(Score((good - bad) / 2, loaded.revision, sent))
