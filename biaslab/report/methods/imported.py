"""People whose answers were collected elsewhere."""

from biaslab.core.recorded import GROUP_TAG
from biaslab.errors import counted
from biaslab.report.methods import people_design
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import quoted
from biaslab.store.trial_counts import CastTrials

_COLUMNS = ("respondent", "participant", "repeat", "status", "scoring", "tags")


def paragraphs(facts: StudyFacts) -> list[list[str]]:
    return [_sentences(cast, facts) for cast in facts.imported]


def _sentences(cast: CastTrials, facts: StudyFacts) -> list[str]:
    rows = facts.observations(*_COLUMNS)
    is_of_sample = (rows["respondent"] == cast.respondent) & rows["participant"].notna()
    rows = rows[is_of_sample & rows["scoring"].isna()]

    people = counted(len({repeats.participant for repeats in cast.finished}), "participant")
    # An import numbers its groups in `repeat`, since files may use the same names for them.
    groups = {
        (tags[GROUP_TAG], number)
        for tags, number in zip(rows["tags"], rows["repeat"], strict=True)
        if GROUP_TAG in tags
    }
    if groups:
        people += f" in {counted(len(groups), 'group')}"
    name = quoted(facts.namer.one(cast.respondent))
    sentences = [f"The answers of {people} were imported as {name}."]
    sentences += people_design.sentences(cast.finished, facts)

    n_lacking = rows.loc[rows["status"] != "answered", "participant"].nunique()
    if n_lacking:
        sentences.append(f"For {n_lacking:,} of them, some answer was empty or could not be read.")
    if any(tags.get("cleaned") == "yes" for tags in rows["tags"]):
        sentences.append("The file was declared free of outliers, so none was trimmed here.")
    sentences.append(
        "How these people were recruited, assigned or excluded before the import, and the wording "
        "that they saw, are not recorded."
    )
    return sentences
