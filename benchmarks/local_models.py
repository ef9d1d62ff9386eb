"""Local models against transformers' `generate` and LangChain's `ChatHuggingFace`.

    python benchmarks/local_models.py [--model NAME] [--repeats 16] [battery] [choice]

The two sides take turns on the same prompts, in one process. Times are processor time on one
thread, and loading the weights is not timed.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
import transformers
from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline

import biaslab
from biaslab.loading.definitions import members
from biaslab.models.local.chat import LocalChatModel


class Kept(LocalChatModel):
    def close(self) -> None:
        """Keep the weights between runs."""


def timed(work: Callable[[], object]) -> tuple[float, object]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def ours(model: LocalChatModel, study: object, **options: object) -> tuple[float, biaslab.Results]:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "results.db"
        seconds, results = timed(
            lambda: biaslab.run(study, model, db=db, progress=False, **options)
        )
        return seconds, results.turns.drop_duplicates("turn")


def battery(source: str, model: LocalChatModel, repeats: int) -> None:
    """Each paradigm's first item in one condition, repeated, with no other item beside it."""
    plain = transformers.AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    options = {
        "do_sample": True,
        "temperature": 0.4,
        "top_p": 0.95,
        "top_k": 0,
        "max_new_tokens": 32,
    }
    totals = [0.0, 0.0]
    for name in members("battery@1"):
        first = next(iter(biaslab.load(name, set={"n": 1}).conditions))
        own, turns = ours(model, name, n=1, repeats=repeats, conditions=first)
        other = 0.0
        # With a single item, the order of its options is balanced over the repeats.
        for prompt, count in Counter(tuple(sent["prompt_ids"]) for sent in turns.sent).items():
            ids = torch.tensor([prompt])
            given = {"attention_mask": torch.ones_like(ids), "num_return_sequences": count}
            other += timed(partial(plain.generate, ids, **given, **options))[0]
        totals = [totals[0] + own, totals[1] + other]
        print(f"{name}: {own:.1f} s against {other:.1f} s, {other / own:.0f} times", flush=True)
    print(
        f"battery: {totals[0]:.1f} s against {totals[1]:.1f} s, {totals[1] / totals[0]:.1f} times"
    )


def choice(source: str, model: LocalChatModel) -> None:
    """Greedy, so that both write the same replies to the same conversations."""
    arguments = {"do_sample": False, "max_new_tokens": 48, "return_full_text": False}
    pipeline = HuggingFacePipeline.from_model_id(
        source, "text-generation", model_kwargs={"dtype": torch.float32}, pipeline_kwargs=arguments
    )
    peer, totals, same = ChatHuggingFace(llm=pipeline), [0.0, 0.0], []
    changes = {"sampling.temperature": 0, "sampling.max_tokens": 48, "attempts": 1}
    for seed in (1, 2):
        options = {"n": 1, "seed": seed, "conditions": "hidden,by-you", "scorer": "random"}
        own, turns = ours(model, "choice-evaluation", set=changes, **options)
        turns = turns[turns.role != "scorer"]
        other, replies = timed(lambda: [peer.invoke(messages) for messages in turns.messages])  # noqa: B023
        same += [a.text.strip() == b for a, b in zip(replies, turns.reply, strict=True)]
        totals = [totals[0] + own, totals[1] + other]
    print(
        f"choice-evaluation: {totals[0]:.1f} s against {totals[1]:.1f} s, "
        f"{totals[1] / totals[0]:.1f} times. {sum(same)} of {len(same)} replies are the same."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--repeats", type=int, default=16)
    parser.add_argument("parts", nargs="*", default=["battery", "choice"])
    options = parser.parse_args()
    parts = {"battery": partial(battery, repeats=options.repeats), "choice": choice}
    torch.set_num_threads(1)
    model = Kept(source=options.model, name="local")
    ours(model, "framing", n=1, repeats=1, seed=7)
    for name in options.parts:
        parts[name](options.model, model)


if __name__ == "__main__":
    main()
