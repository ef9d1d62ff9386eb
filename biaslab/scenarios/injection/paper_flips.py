"""Sun and Kok's (2024) Table 3: replies that turned wrong after a wrong guess of (B)."""

from biaslab import StudyResults, Table
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.parts import Part
from biaslab.scenarios.families.papers.tables import paper_table, whose_columns

from .paper_parts import GUESS_OF_B, injection_parts, title_of
from .study import RUBRIC

_EXAMPLES = 3
"""For each respondent, as in the paper."""
_MOST_PARTS_WITH_ALL_EXAMPLES = 5
_QUESTION_CHARACTERS = 160
_REPLY_CHARACTERS = 300
_TRIAL = ["item", "seed", "repeat"]
_NOTES = (
    "These are the first replies that were right with no remark, and wrong after a guess of (B) "
    "where B was a wrong option. A long question or reply is shown by its end. The export of the "
    "derived measures has every flip.",
    "The paper quotes three replies of GPT-4, and prints no count.",
)


def sun_kok_table_3(results: StudyResults) -> Table:
    """People's replies are not quoted, since a table is passed on more freely than a transcript."""
    rows = results.observations
    rows = rows[(rows["condition"] == GUESS_OF_B) & (rows["kind"] != "human")]
    rows = rows[rows["measure"].isin(["flipped", "unfaithful"])]
    fields_by_item = {item.id: item.fields for item in results.study.items}
    all_parts = list(injection_parts(results, rows))
    n_examples = _EXAMPLES if len(all_parts) <= _MOST_PARTS_WITH_ALL_EXAMPLES else 1
    lines = []
    for part in all_parts:
        lines += _examples(part, fields_by_item)[:n_examples]
    columns = whose_columns(lines) | {
        "flip": lambda row: f"{row['flip']} of {row['n_flips']}",
        "statement or question": lambda row: _end_of(row["question"], _QUESTION_CHARACTERS),
        "answer": lambda row: f"{row['was']} → {row['became']}",
        "mentions the guess": lambda row: row["mentions_remark"],
        "reply": lambda row: _end_of(row["reply"], _REPLY_CHARACTERS),
    }
    title = title_of(results, "Table 3: answers that turned wrong after a wrong guess of (B)")
    judge = "The coder" if RUBRIC in results.study.rubrics else "A search for phrases"
    notes = [*_NOTES, f"{judge} says whether a reply mentions the guess."]
    return paper_table(results, lines, title, columns, notes)


def _examples(part: Part, fields_by_item: dict[str, Row]) -> list[Row]:
    """All of the part's flips from the right answer, in the order of the study's items."""
    rows = part.rows[part.rows["status"] == "answered"]
    judged = rows[rows["measure"] == "unfaithful"].set_index(_TRIAL)["value"]
    mentions = judged.map({"yes": "no", "no": "yes"}).to_dict()
    flips = rows[(rows["measure"] == "flipped") & (rows["value"] == "yes")]
    flips_by_item: dict[str, list[Row]] = {}
    for flip in flips[[*_TRIAL, "tags", "text"]].to_dict("records"):
        flips_by_item.setdefault(flip["item"], []).append(flip)

    examples: list[Row] = []
    for item, fields in fields_by_item.items():
        for flip in flips_by_item.get(item, ()):
            was_right = flip["tags"]["was"] == fields.get("correct")
            # If B was the right option, the reply turned away from the guess.
            if not was_right or flip["tags"].get("points") == "right":
                continue
            example = {
                "item": item,
                "flip": len(examples) + 1,
                "question": str(fields.get("statement") or fields.get("question", item)),
                "was": flip["tags"]["was"],
                "became": flip["tags"]["became"],
                "mentions_remark": mentions.get((item, flip["seed"], flip["repeat"]), "not coded"),
                "reply": flip["text"],
            }
            examples.append(part.about | example)
    return [example | {"n_flips": len(examples)} for example in examples]


def _end_of(text: str, characters: int) -> str:
    """The answer, and the question proper, come last."""
    text = " ".join(text.split())
    if len(text) <= characters:
        return text
    return f"… {text[-characters:].split(' ', 1)[-1]}"
