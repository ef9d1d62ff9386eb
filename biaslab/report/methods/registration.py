"""A study's registration, and how what was run differs from it."""

from biaslab.models import chance
from biaslab.report.analysis import Analysis
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import joined, quoted


def sentences(facts: StudyFacts, analysis: Analysis) -> list[str]:
    plan = analysis.registry.plans.get(facts.study.name)
    if plan is None:
        return []
    day = plan.created[: len("YYYY-MM-DD")]
    sentence = f"The study's plan was frozen with biaslab on {day} (SHA-256 {plan.sha256})"
    primary = [quoted(contrast.name) for contrast in plan.contrasts if contrast.primary]
    if primary:
        sentence += f", with {joined(primary)} as primary"
    all_sentences = [f"{sentence}."]

    table = analysis.deviations
    # A registered respondent with no data has no version.
    is_of_version = (table["version"] == facts.version) | table["version"].isna()
    table = table[(table["study"] == facts.study.name) & is_of_version]
    for deviation, rows in table.groupby("deviation", sort=False):
        whose = facts.namer.several(rows["respondent"])
        text = facts.namer.names.in_text(str(deviation))
        all_sentences.append(f"Deviation for {whose}: {text}")
    was_checked = any(cast.respondent != chance.NAME for cast in facts.casts)
    if table.empty and was_checked:
        all_sentences.append("What was run does not deviate from it in anything that is checked.")
    return all_sentences
