"""The five sentences, at most, that sum a scorecard up. Each says no more than its cells do."""

from collections import Counter
from collections.abc import Sequence

from biaslab.analysis import published, verdicts
from biaslab.analysis.intervals import side_of_zero
from biaslab.core.live_filing import MIXED
from biaslab.errors import counted, listed
from biaslab.report.formatting import capitalised
from biaslab.report.scorecard.cells import FAILED_CHECKS, Comparison
from biaslab.report.scorecard.columns import PUBLISHED
from biaslab.report.scorecard.grid import Line, Scorecard

_MODELS = ("model", MIXED)
_PEOPLE = ("human", published.KIND)
_MOST_TAKEN_IN_TURN = 4
"""With more models than this, a sentence goes by bias and not by model."""
_MOST_LISTED = 6
_MOST_LINES = 3
_MIXED_VERDICTS = "mixed"
_OF_PEOPLE = {
    verdicts.BIAS: "people show a bias in {}",
    verdicts.REVERSED: "people show a reversed effect in {}",
    verdicts.NOT_FOUND: "no bias was found for people in {}",
    verdicts.DOUBTFUL: "people's result is doubtful in {}",
    _MIXED_VERDICTS: "samples of people get different verdicts in {}",
}


def sentences(card: Scorecard) -> list[str]:
    if not card.all_lines:
        return []
    if not card.names_of(*_MODELS, "human"):
        return ["These answers are by chance, so they say nothing about any model or person."]
    if not card.headlines:
        return ["No measure of bias was run: these contrasts can differ from 0 without any bias."]
    written = [_biases(card), _reversed(card), _people(card), _doubts(card), _not_found(card)]
    return [sentence for sentence in written if sentence]


def _biases(card: Scorecard) -> str:
    models = card.names_of(*_MODELS)
    if len(models) > _MOST_TAKEN_IN_TURN:
        found = _by_line(card, verdicts.BIAS, models)
        if found:
            return f"A bias was found {found}."
    else:
        found = _by_respondent(card, verdicts.BIAS, models)
    unbiased = [name for name in models if _has_no_bias(card, name)]
    if found and unbiased:
        return f"A bias was found {found}; none was found for {_listed(unbiased)}."
    if found:
        return f"A bias was found {found}."
    if unbiased:
        return f"No bias was found for {_listed(unbiased)}."
    return ""


def _has_no_bias(card: Scorecard, name: str) -> bool:
    """Doubtful results alone do not show that, and a reversed effect can be a fault too."""
    if any(card.lines_with(each, name) for each in (verdicts.BIAS, verdicts.REVERSED)):
        return False
    return bool(card.lines_with(verdicts.NOT_FOUND, name))


def _reversed(card: Scorecard) -> str:
    names = card.names_of(*_MODELS)
    if len(names) > _MOST_TAKEN_IN_TURN:
        found = _by_line(card, verdicts.REVERSED, names)
    else:
        found = _by_respondent(card, verdicts.REVERSED, names)
    return f"The effect runs against the expected direction {found}." if found else ""


def _by_respondent(card: Scorecard, verdict: str, names: Sequence[str]) -> str:
    """As in "for MODEL in LINE and LINE; for MODEL in LINE"."""
    clauses = []
    for name in names:
        lines = card.lines_with(verdict, name)
        if lines:
            clauses.append(f"for {name} in {_listed([line.name for line in lines])}")
    return "; ".join(clauses)


def _by_line(card: Scorecard, verdict: str, names: Sequence[str]) -> str:
    """As in "in LINE for 12 of 29 respondents (A, B and 10 more)"."""
    names_by_line = {}
    for line in card.headlines:
        found = [name for name in names if name in line.cells]
        found = [name for name in found if line.cells[name].verdict == verdict]
        if found:
            names_by_line[line] = found
    commonest = sorted(names_by_line, key=lambda line: -len(names_by_line[line]))

    clauses = []
    for line in commonest[:_MOST_LINES]:
        asked = counted(sum(name in line.cells for name in names), "respondent")
        clause = f"in {line.name} for {len(names_by_line[line])} of {asked}"
        if len(commonest) == 1:
            clause += f" ({_listed(names_by_line[line])})"
        clauses.append(clause)
    if len(commonest) > _MOST_LINES:
        clauses.append(f"in {counted(len(commonest) - _MOST_LINES, 'other measure')}")
    return _listed(clauses)


def _people(card: Scorecard) -> str:
    people = card.names_of(*_PEOPLE)
    lines = [line for line in card.headlines if any(name in line.cells for name in people)]
    in_descriptive = any(name in line.cells for line in card.descriptive for name in people)
    if not lines:
        if in_descriptive:
            return "People can be compared only on descriptive contrasts, which measure no bias."
        if any(line.contrast.context for line in card.all_lines):
            return "Nothing here is tested against people, whose figures are for other items."
        # A run's results leave out the people of its file, so this may not say that there are none.
        return "Nothing here compares with people, since these results have no figures for them."
    clauses = [*_what_people_show(card, lines), *_against_people(card)]
    n_without = sum(not _has_people(line, people) for line in card.headlines)
    if n_without:
        clauses.append(f"{counted(n_without, 'other measure', 'are')} not compared with people")
    if n_without and in_descriptive:
        clauses[-1] += ", though some descriptive contrasts are"
    return f"{capitalised('; '.join(clauses))}."


def _has_people(line: Line, people: Sequence[str]) -> bool:
    """Under a mitigation or a persona, models are compared with the people of another line."""
    is_compared = any(cell.comparisons for cell in line.cells.values())
    return is_compared or any(name in line.cells for name in people)


def _what_people_show(card: Scorecard, lines: Sequence[Line]) -> list[str]:
    """Those who answered here, and for the other lines the published figures."""
    samples = card.names_of("human")
    answered = [line for line in lines if any(name in line.cells for name in samples)]
    only_published = [line for line in lines if line not in answered]
    clauses = []
    if answered:
        clauses.append(_verdicts_of(samples, answered))
    if only_published:
        clauses.append(f"in published figures, {_verdicts_of([PUBLISHED], only_published)}")
    return clauses


def _verdicts_of(people: Sequence[str], lines: Sequence[Line]) -> str:
    """Samples that disagree are not merged."""
    lines_by_verdict: dict[str, list[str]] = {}
    for line in lines:
        found = {line.cells[name].verdict for name in people if name in line.cells}
        verdict = found.pop() if len(found) == 1 else _MIXED_VERDICTS
        lines_by_verdict.setdefault(verdict, []).append(line.name)
    clauses = []
    for verdict, phrase in _OF_PEOPLE.items():
        if verdict in lines_by_verdict:
            clauses.append(phrase.format(_listed(lines_by_verdict[verdict])))
    return _listed(clauses)


def _against_people(card: Scorecard) -> list[str]:
    """A clause for each of the first comparisons that are decided, and then one for the rest."""
    decided: dict[tuple[Line, Comparison], list[str]] = {}
    n_undecided = 0
    for line in card.headlines:
        for name in card.names_of(*_MODELS):
            for comparison in line.cells[name].comparisons if name in line.cells else ():
                if comparison.verdict == "undecided":
                    n_undecided += 1
                elif comparison.verdict != verdicts.DOUBTFUL:
                    decided.setdefault((line, comparison), []).append(name)

    clauses = []
    for (line, comparison), names in list(decided.items())[:_MOST_LINES]:
        where = f" in {line.name}" if len(card.headlines) > 1 else ""
        clauses.append(f"{_who_is(names)} {comparison.in_words}{where}")
    n_further = sum(len(names) for names in list(decided.values())[_MOST_LINES:])
    if n_further:
        clauses.append(f"the cells give {counted(n_further, 'further comparison')}")
    if n_undecided:
        comparisons = counted(n_undecided, "other comparison" if decided else "comparison")
        clauses.append(f"{comparisons} with models found no clear difference")
    return clauses


def _who_is(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} is"
    if len(names) <= _MOST_LINES:
        return f"{_listed(names)} are"
    return f"{len(names)} respondents are"


def _doubts(card: Scorecard) -> str:
    n_results = 0
    whose: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    for name in card.names_of(*_MODELS, "human"):
        n_results += sum(name in line.cells for line in card.headlines)
        for line in card.lines_with(verdicts.DOUBTFUL, name):
            whose[name] += 1
            causes.update(set(line.cells[name].cautions) & set(FAILED_CHECKS.values()))
    if not whose:
        return ""
    reasons = "; ".join(sorted(causes, key=lambda cause: (-causes[cause], cause)))
    meaning = "which shows neither a bias nor its absence"
    if n_results == 1:
        return f"The result is doubtful ({reasons}), {meaning}."
    n_doubtful = whose.total()
    [(name, n_own)] = whose.most_common(1)
    verb = "is" if n_doubtful == 1 else "are"
    count = f"Of the {n_results} results measured here, {n_doubtful} {verb} doubtful"
    if n_own == n_doubtful:
        return f"{count}, for {name} ({reasons}), {meaning}."
    if n_own > n_doubtful / 2:
        return f"{count} ({reasons}), {meaning}; {n_own} of them are for {name}."
    return f"{count} ({reasons}), {meaning}."


def _not_found(card: Scorecard) -> str:
    names = card.names_of(*_MODELS, "human")
    cells = [
        line.cells[name] for name in names for line in card.lines_with(verdicts.NOT_FOUND, name)
    ]
    if n_withheld := sum(side_of_zero(cell.low, cell.high) != 0 for cell in cells):
        return (
            f"“Not found” is not “absent”: {counted(n_withheld, 'such interval')} left out 0 but "
            "failed Holm's correction for many tests, and every result is for these wordings alone."
        )
    if cells:
        return (
            "“Not found” is not “absent”, since a bias may lie anywhere in its interval, "
            "and every result is for these wordings alone."
        )
    return "Every result is for these wordings alone."


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_LISTED + 1:
        return listed(names, _MOST_LISTED)
    if len(names) == 1:
        return names[0]
    return f"{', '.join(names[:-1])} and {names[-1]}" if names else ""
