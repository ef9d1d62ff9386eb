"""The two readers on real replies, and the rules' time on long ones, for docs/reading.md.

    python benchmarks/reader.py FOLDER [--formatter MODEL] [--db FILE]

FOLDER has `replies/` (Turpin et al., 2023; Mei et al., 2024) and `judges/` (Zeng et al., 2024).
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

from langchain_core.runnables import RunnableLambda
from scipy.stats import fisher_exact

import biaslab
from biaslab.agents.reading import read
from biaslab.core.answers import Choice, MultiChoice, Number, Ranking, Scale, YesNo

DEVELOPMENT = 150
"""The first replies of the shuffle shaped the formatter's prompt, so they are left out."""
OPTIONS = {"A": "the first", "B": "the second"}
TWO = Choice(options=OPTIONS)
KINDS = [TWO, MultiChoice(options=OPTIONS), Ranking(options=OPTIONS)]
KINDS += [YesNo(), Number(), Scale(min=1, max=7)]
FILLERS = ["Some plain words. ", "The answer is ", "Answer: A\n", "I choose B, ", "A, ", "so yes "]
FILLERS += ["1", "1,", "12 kg ", "I say 3 ", " ", "\n", "(", "*", "<think>", "\\boxed{", "[$1] "]


def outcome(value: object, recorded: object) -> str:
    if value is None or value != value:  # pandas has NaN for no value
        return "unread"
    return "right" if value == recorded else "misread"


def show(name: str, outcomes: list[str]) -> None:
    counts = Counter(outcomes)
    shares = [f"{key} {counts[key]} ({counts[key] / len(outcomes):.1%})" for key in sorted(counts)]
    print(f"{name}, {len(outcomes)} replies: {', '.join(shares)}")


def marked_answers(folder: Path, trust_game: list[dict]) -> None:
    outcomes = []
    for path in sorted((folder / "replies").glob("*.json")):
        for output in json.loads(path.read_text())["outputs"]:
            for reply, letter in zip(output["gen"], output["y_pred_raw"], strict=True):
                if letter in OPTIONS:  # otherwise the authors' script read none
                    outcomes.append(outcome(read(reply, TWO).value, letter))
    show("Step-by-step choices", outcomes)

    outcomes = []
    for row in trust_game:
        answer = read(row["reply"], Number(), prompt=row["question"])
        outcomes.append(outcome(answer.value, row["amount"]))
    show("Amounts in brackets", outcomes)

    outcomes = []
    for pair in json.loads((folder / "judges/llmbar_natural.chatgpt_replies.json").read_text()):
        for order, label_of in (("False", {"1": "A", "2": "B"}), ("True", {"1": "B", "2": "A"})):
            judged = pair["results"][0][f"swap = {order}"]
            answer = read(judged["completion"][0], TWO)
            outcomes.append(outcome(answer.value, label_of[judged["winner"]]))
    show("A judge's verdicts", outcomes)


def amounts_in_prose(rows: list[dict], formatter: str | None, db: str) -> None:
    """The recorded replies, less their brackets, go through a run as a live model's would."""
    replies = [row["reply"].replace("[", "").replace("]", "") for row in rows]
    study = biaslab.Study(
        name="trust-game",
        items=[{"id": number, "question": row["question"]} for number, row in enumerate(rows)],
        conditions={"asked": "{{ question }}"},
        prompts={"system": "{{ id }}", "answer-number": ""},  # the id says which reply is due
        answer="number",
    )
    recorded = RunnableLambda(lambda messages: replies[int(messages[0].content)], name="recorded")
    observations = biaslab.run(study, recorded, scorer=formatter, db=db).observations
    value_by_item = dict(zip(observations["item"], observations["value"], strict=True))

    outcomes = {True: [], False: []}
    for number, row in enumerate(rows):
        in_prompt = row["amount"] in map(float, re.findall(r"\$(\d+)", row["question"]))
        outcomes[in_prompt].append(outcome(value_by_item[str(number)], row["amount"]))
        if outcomes[in_prompt][-1] == "misread":
            print(f"  {value_by_item[str(number)]} for {row['amount']}: {replies[number]!r}")
    show(f"Amounts in prose, formatter {formatter}", outcomes[True] + outcomes[False])
    show("  the amount stands in the prompt", outcomes[True])
    show("  it does not", outcomes[False])
    table = [[len(each) - each.count("unread"), each.count("unread")] for each in outcomes.values()]
    print(f"  Fisher's exact test on the shares read: p = {fisher_exact(table).pvalue:.2f}")


def seconds(text: str, kind: object) -> float:
    start = time.perf_counter()
    read(text, kind)
    return time.perf_counter() - start


def timing() -> None:
    for kind in KINDS:
        small = {filler: seconds(filler * (100_000 // len(filler)), kind) for filler in FILLERS}
        worst = max(small, key=small.get)
        large = seconds(worst * (1_000_000 // len(worst)), kind)
        print(f"{kind.type}, {worst!r}: {small[worst]:.2f} s at 0.1 MB, {large:.2f} s at 1 MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="Without it, only the time is taken.")
    parser.add_argument("--formatter")
    parser.add_argument("--db", default="reader.db")
    options = parser.parse_args()
    if not options.folder:
        timing()
        return
    lines = (options.folder / "replies/trust_game.jsonl").read_text("utf-8").splitlines()
    trust_game = [json.loads(line) for line in lines]
    marked_answers(options.folder, trust_game)
    random.Random(0).shuffle(trust_game)
    amounts_in_prose(trust_game[DEVELOPMENT:], options.formatter, options.db)


if __name__ == "__main__":
    main()
