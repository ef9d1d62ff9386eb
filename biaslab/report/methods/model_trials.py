"""The trials that models finished: their items, conditions, factors, repeats and casts."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from biaslab.core.study_keys import SWEPT
from biaslab.errors import counted
from biaslab.report.methods import sampling
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import Namer, alike, quoted, some_of, span, were
from biaslab.store.trial_counts import CastTrials, Repeats


class _Treatment(NamedTuple):
    """Casts that agree in all of this share their sentences."""

    designs: tuple[str, ...]
    items: frozenset[str]
    unfinished: int
    partners: tuple[tuple[str, str], ...]
    """Each role that the respondent left to another model, with that model."""
    requested: str
    """The sampling, if the study's casts differ in it."""


def sentences(facts: StudyFacts) -> list[str]:
    differ_in_sampling = len(sampling.requests_in(facts.casts)) > 1

    def treatment_of(cast: CastTrials) -> _Treatment:
        # Runs with and without some factor are different designs.
        by_factors = alike(cast.finished, lambda repeats: tuple(repeats.factors))
        return _Treatment(
            designs=tuple(_design(each, facts) for each in by_factors.values()),
            items=frozenset(repeats.item for repeats in cast.finished),
            unfinished=cast.unfinished,
            partners=tuple(pair for pair in cast.roles.items() if pair[1] != cast.respondent),
            requested=sampling.requested_of(cast) if differ_in_sampling else "",
        )

    all_sentences = []
    for treatment, casts in alike(facts.without_people, treatment_of).items():
        all_sentences += _treatment_sentences(treatment, casts, facts)
    return all_sentences


def _treatment_sentences(
    treatment: _Treatment, casts: Sequence[CastTrials], facts: StudyFacts
) -> list[str]:
    respondents = [cast.respondent for cast in casts]
    are_several = len(set(respondents)) > 1
    who = facts.namer.several(respondents)
    if are_several:
        who = f"each of {who}" if treatment.requested else f"Each of {who}"
    if treatment.requested:
        who = f"With {treatment.requested} requested, {who}"

    first_design, *further_designs = treatment.designs
    sentences = [f"{who} completed {first_design}."]
    sentences += [f"There were also {design}." for design in further_designs]
    if treatment.unfinished:
        whose = "For each, another" if are_several else "Another"
        sentences.append(f"{whose} {were(treatment.unfinished)} planned but not finished.")
    if treatment.partners and facts.study.group:
        from biaslab.report.methods import groups  # it loads LangGraph

        sentences += groups.cast_sentences(facts, casts)
    elif treatment.partners:
        sentences.append(f"In these trials {roles_played(treatment.partners, facts.namer)}.")
    return sentences


def roles_played(roles: Sequence[tuple[str, str]], namer: Namer) -> str:
    """As in "A played the role “judge”". `roles` has each role with its player."""
    phrases = []
    for player, pairs in alike(roles, lambda pair: pair[1]).items():
        noun = "role" if len(pairs) == 1 else "roles"
        names = some_of(quoted(role) for role, _ in pairs)
        phrases.append(f"{namer.one(player)} played the {noun} {names}")
    return ", and ".join(phrases)


def levels_in(finished: Sequence[Repeats], facts: StudyFacts) -> dict[str, list[str]]:
    """The levels of each factor that were run, as the study lists them."""
    found: dict[str, dict[str, None]] = {}
    for repeats in finished:
        for factor, level in repeats.factors.items():
            found.setdefault(factor, {})[level] = None
    levels_by_factor = {}
    for factor, levels in found.items():
        listed = [level for level in facts.study.factors.get(factor, ()) if level in levels]
        levels_by_factor[factor] = listed + [level for level in levels if level not in listed]
    return levels_by_factor


def factor_name(factor: str) -> str:
    """A swept setting, such as `sampling.reasoning_effort`, goes by its plain name."""
    if factor.startswith(SWEPT):
        return sampling.plain_name(factor.removeprefix(SWEPT))
    return factor


def _design(finished: Sequence[Repeats], facts: StudyFacts) -> str:
    """As in "8 trials: 2 items × 2 conditions (gain and loss) × 2 repeats, with the seed 42"."""
    n_items = len({repeats.item for repeats in finished})
    conditions = facts.in_order([repeats.condition for repeats in finished])
    terms = [counted(n_items, "item")]
    terms.append(f"{counted(len(conditions), 'condition')} ({some_of(conditions)})")
    sizes = [n_items, len(conditions)]
    for factor, levels in levels_in(finished, facts).items():
        number = counted(len(levels), "level")
        terms.append(f"{number} of {factor_name(factor)} ({some_of(levels)})")
        sizes.append(len(levels))
    seeds = sorted({repeats.seed for repeats in finished})
    seed_phrase = f", with the seed {seeds[0]}"
    if len(seeds) > 1:
        seed_phrase = ""
        terms.append(f"{len(seeds)} seeds ({some_of(map(str, seeds))})")
        sizes.append(len(seeds))

    counts = [repeats.trials for repeats in finished]
    trials = counted(sum(counts), "trial")
    n_possible = prod(sizes)
    if len(finished) == n_possible and len(set(counts)) == 1:
        return f"{trials}: {' × '.join([*terms, span(counts, 'repeat')])}{seed_phrase}"
    covered = "all"
    if len(finished) < n_possible:
        covered = f"{len(finished):,} of the"
    return (
        f"{trials}{seed_phrase}: {span(counts, 'repeat')} of {covered} {n_possible:,} "
        f"combinations of {' × '.join(terms)}"
    )
