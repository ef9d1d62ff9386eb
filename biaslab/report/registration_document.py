"""A frozen plan as a Markdown document, to deposit with a registry."""

from biaslab.analysis import labels
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.registration import Registration
from biaslab.core.study import Study
from biaslab.core.tool_use import IN_USER
from biaslab.report.markup import markdown, markdown_text
from biaslab.report.methods import GROUPS_AS_UNITS
from biaslab.report.sheets import Sheet

_PLANNED_ANALYSIS = (
    "Only readable answers count. The unit of inference is the item for a model, and the "
    "participant, crossed with the item, for people. Intervals are 95% and two-sided. A verdict "
    "takes Holm's adjustment over all of a respondent's headlines, and the primary contrasts are "
    "also adjusted as a family of their own. Equivalence is tested by "
    "two one-sided tests at 0.05, and only where there is a margin."
)


def document(plan: Registration, study: Study) -> str:
    """The plan as tables for the reader, and then as the JSON from which its hash is taken."""
    paragraphs = [f"# Registration of {markdown_text(plan.study)}"]
    description = markdown_text(study.description)
    if description:
        paragraphs.append(description)
    paragraphs.append(
        f"Frozen on {plan.created} with biaslab {plan.release}. Reports cite it by the SHA-256 "
        f"{plan.sha256}, which is that of the JSON below, in UTF-8."
    )

    sheets = [_design_sheet(plan, study), *_group_sheets(plan, study), _contrast_sheet(plan)]
    paragraphs.append(markdown(sheets).strip())

    plan_json = canonical(plan.model_dump(mode="json", exclude_defaults=True))
    paragraphs.append(f"### The frozen plan\n\n    {plan_json}\n")
    return "\n\n".join(paragraphs)


def _design_sheet(plan: Registration, study: Study) -> Sheet:
    """A term that does not apply to the study gets no row."""
    factors = [f"{name}: {', '.join(levels)}" for name, levels in study.factors.items()]
    sampling = []
    for role, settings in plan.sampling.items():
        sampling.append(f"{role}: {labels.key_values(settings) or 'neutral'}")
    scorer = ""
    if study.rubrics:
        scorer = plan.scorer or "not fixed"
    exclusion_rules = plan.exclusions.model_dump(exclude_defaults=True)

    text_by_term = {
        "Items": str(len(plan.items)),
        "Conditions": ", ".join(plan.conditions),
        "Factors": "; ".join(factors),
        "Answer read from the calls of": _deciding_calls(study),
        "Stubbed tools": ", ".join(name for name, tool in study.tools.items() if tool.is_stub),
        "The cue is in": "" if study.cue_in == IN_USER else study.cue_in,
        "Repeats for a model": str(plan.repeats),
        "Seed": str(plan.seed),
        "Models": ", ".join(plan.models) or "not fixed",
        "Other roles": labels.key_values(plan.cast),
        "Sampling": "; ".join(sampling),
        "Scorer": scorer,
        "Valid participants": str(plan.participants or "none planned"),
        "Exclusions": labels.key_values(exclusion_rules) or "none",
        "Stimuli, SHA-256": plan.stimuli_sha256,
        "Code of the derived measures, hash": plan.derive_hash,
    }
    body = [[term, text] for term, text in text_by_term.items() if text]
    return Sheet("plan", "Design and sample", ["term", "plan"], body)


def _deciding_calls(study: Study) -> str:
    if study.decision is None:
        return ""
    tools = ", ".join(study.decision.tool)
    return f"{tools} (argument {study.decision.argument})" if study.decision.argument else tools


def _group_sheets(plan: Registration, study: Study) -> list[Sheet]:
    if not study.group:
        return []
    from biaslab.report.group_plan import planned_terms  # it loads networkx

    body = planned_terms(study, plan.conditions, plan.cast)
    notes = ["Each trial is one group.", GROUPS_AS_UNITS]
    if len(plan.items) == 1:
        notes.append("With one item, a model's unit of inference is the group, and not the item.")
    return [Sheet("plan", "Groups", ["term", "plan"], body, notes=[" ".join(notes)])]


def _contrast_sheet(plan: Registration) -> Sheet:
    body = []
    for contrast in plan.contrasts:
        standing = "primary" if contrast.primary else "secondary"
        if contrast.descriptive:
            standing += ", descriptive"
        margin = f"±{contrast.margin:g}" if contrast.margin else "none"
        body.append([contrast.name, _formula(contrast), standing, margin])
    headers = ["contrast", "measure", "plan", "margin"]
    return Sheet("plan", "Contrasts", headers, body, notes=[_PLANNED_ANALYSIS])


def _formula(contrast: Contrast) -> str:
    """The weighted sum of the cells, after any of the contrast's settings that is not a default."""
    terms = [f"{cell.weight:+g} × ({labels.key_values(cell.where)})" for cell in contrast.cells]
    weighted_sum = " ".join(terms)
    settings = contrast.model_dump(
        include={"measure", "outcome", "transform", "null", "pool"}, exclude_defaults=True
    )
    settings_text = labels.key_values(settings)
    if not settings_text:
        return weighted_sum
    return f"{settings_text}; {weighted_sum}"
