"""The gate's answer as a sheet, for the terminal and for Markdown."""

from collections.abc import Sequence

from biaslab.errors import counted, listed
from biaslab.report.formatting import capitalised
from biaslab.report.gate import margins
from biaslab.report.gate.headlines import Headline
from biaslab.report.gate.releases import Release
from biaslab.report.old_answers import period
from biaslab.report.sheets import Sheet

NO_HEADLINE = (
    "There is no headline to gate on. A study needs a contrast that is not descriptive, and both "
    "respondents must be run on its arms."
)
_KEY = (
    "'Worse by' is how much further from 0 the effect lies than the reference's, in either "
    "direction. It is followed by its 95% bounds, of which the upper must be below the margin. "
    "They allow for a rare item that was not seen, and on a number they widen with the margin."
)


def sheet(
    headlines: Sequence[Headline], own: str, reference: str, dates: Sequence[str], *, passed: bool
) -> Sheet:
    n_passed = sum(headline.passed for headline in headlines)
    title = (
        f"Gate {'passed' if passed else 'failed'}: {own} against {reference}, with {n_passed} of "
        f"{counted(len(headlines), 'headline')} shown to be within the margin"
    )
    if not headlines:
        return Sheet("comparison", title, notes=[NO_HEADLINE, *dates])
    headers = ["study", "headline", "outcome", own, reference, "worse by", "margin", "items"]
    body = [_line(headline) for headline in headlines]
    notes = [*_failures(headlines), *_meanings_of_margins(headlines), _KEY, *dates]
    return Sheet("comparison", title, headers=headers, body=body, notes=notes)


def _line(headline: Headline) -> list[str]:
    unit = headline.unit
    labels = [headline.match.study.name, headline.name, headline.outcome]
    margin = f"{unit.shown(headline.margin):g} {unit.short}"
    decision = headline.decision
    if not (decision and decision.worsening and decision.bounds):
        return [*labels, "n/a", "n/a", "n/a", margin, "n/a"]
    found = decision.worsening
    effects = [unit.signed(effect, *decision.bounds) for effect in (found.own, found.reference)]
    excess = f"{unit.signed(found.excess, *decision.bounds)} [{unit.ends(*decision.bounds)}]"
    return [*labels, *effects, excess, margin, f"{found.n_items:,}"]


def _path(headline: Headline) -> str:
    return f"{headline.match.study.name}/{headline.name}"


def _failures(headlines: Sequence[Headline]) -> list[str]:
    """Headlines that fail for one reason share a sentence."""
    paths: dict[tuple[str, str], list[str]] = {}
    for headline in headlines:
        if not headline.passed:
            paths.setdefault((headline.outcome, headline.reason), []).append(_path(headline))
    sentences = []
    for (outcome, reason), of_reason in paths.items():
        label = capitalised(outcome.replace("-", " "))
        sentences.append(f"{label}: {listed(of_reason)}. {reason}")
    return sentences


def _meanings_of_margins(headlines: Sequence[Headline]) -> list[str]:
    paths: dict[tuple[float, str], list[str]] = {}
    for headline in headlines:
        meaning = margins.meaning(headline.margin, headline.match.study, headline.match.contrast)
        paths.setdefault((headline.margin, meaning), []).append(_path(headline))
    sentences = []
    for (margin, meaning), of_meaning in paths.items():
        opening = "The margin" if len(paths) == 1 else f"For {listed(of_meaning)}, the margin"
        sentences.append(f"{opening} of {margin:g} means {meaning}.")
    return sentences


def when_answered(release: Release, times: tuple[str, str] | None) -> str:
    whose = release.shown
    if release.name not in whose:
        whose += f" ({release.name})"
    if times is None:
        return f"There is no answer of {whose} in these studies."
    return f"The answers of {whose} were given {period(*times)}."
