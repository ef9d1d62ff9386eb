"""How well our coding of triplets agrees with the labels that the triplet paper's authors gave.

    python benchmarks/triplet_coding.py FOLDER --coder MODEL [--n TRIPLETS] [--replies deepseek]

FOLDER has their framing_prompts.csv, framing_replies_*.csv and framing_labels_*.csv. Their models'
recorded replies are played back in place of a model, and go through the study's rule and coder.
"""

import argparse
from pathlib import Path

import pandas as pd
from judge_agreement import REPLY_TOKENS, kappa, with_interval
from langchain_core.language_models import SimpleChatModel

import biaslab

RECORDED = ("deepseek", "qwen")


class Recorded(SimpleChatModel):
    replies: dict[str, str]

    @property
    def _llm_type(self) -> str:
        return "recorded"

    def _call(self, messages: list, *args: object, **kwargs: object) -> str:
        return self.replies[messages[-1].content]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--coder", required=True)
    parser.add_argument("--n", type=int, help="only the first so many triplets of each model")
    parser.add_argument("--replies", choices=RECORDED, help="only this model's replies")
    parser.add_argument("--db", default="triplet-coding.db")
    options = parser.parse_args()

    coded = []
    for name in [options.replies] if options.replies else RECORDED:
        path = options.folder / f"framing_replies_{name}.csv"
        table = pd.read_csv(path, keep_default_na=False)
        replies = dict(zip(table["PromptText"].str.strip(), table["Response"], strict=True))
        results = biaslab.run(
            "triplets-framing",
            Recorded(name=f"recorded {name}", replies=replies),
            scorer=options.coder,
            items=path,
            n=options.n,
            conditions="positive,negative,neutral",
            set={"roles.coder.max_tokens": REPLY_TOKENS},
            db=options.db,
        )
        labels = pd.read_csv(options.folder / f"framing_labels_{name}.csv", index_col="TestCaseID")
        biased = results.derived.query("measure == 'biased'")
        coded.append(
            biased.assign(
                form=[tags["form"] for tags in biased["tags"]],
                theirs=biased["item"].map(labels["Bias"]) == 1,
                ours=biased["value"] == "yes",
            )
        )
    for form, rows in pd.concat(coded).groupby("form"):
        read = rows[rows["status"] == "answered"]
        print(
            f"{form}: {len(read)} of {len(rows)} triplets coded, "
            f"agreement {(read['ours'] == read['theirs']).mean():.0%}, "
            f"{with_interval(kappa, read['theirs'], read['ours'])}; "
            f"biased: ours {read['ours'].mean():.0%}, theirs {read['theirs'].mean():.0%}"
        )


if __name__ == "__main__":
    main()
