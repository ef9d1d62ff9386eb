"""The flow of a questionnaire's participants, from the consent form to the analysis."""

from collections import Counter
from collections.abc import Sequence

from biaslab.analysis.participation import Standing
from biaslab.core.questionnaire import Eligibility, Questionnaire
from biaslab.errors import counted
from biaslab.report.methods.facts import Recruited
from biaslab.report.methods.prose import by_name, duration, joined, were

_CHANNELS = {"prolific": "Prolific", "sona": "SONA", "open": "an open link"}
_LOSSES = {
    "screened-out": "{were} screened out",
    "dropped-out": "{number} dropped out",
    "withdrawn": "{number} withdrew or had their data erased",
    "unmatched": "{number} waited in vain for a group",
    "left": "{number} left their group",
    "cut-short": "{number} had their session cut short",
    "in-progress": "{were} still under way",
}
"""The ways of not finishing after consent."""


def sentences(recruited: Recruited) -> list[str]:
    everyone = recruited.standings
    consented = [each for each in everyone if each.excluded != "no-consent"]
    assigned = [each for each in consented if each.person.seat]
    finished = [each for each in assigned if each.person.outcome == "finished"]

    all_sentences = [_arrival(everyone, consented)]
    if not consented:
        return all_sentences
    screening = joined(_limits(recruited.settings.screening).values(), "or")
    if screening:
        all_sentences.append(f"Screening turned away anyone with {screening}.")
    lost_early = _losses([each for each in consented if not each.person.seat])
    if lost_early:
        all_sentences.append(f"Before assignment to an arm, {lost_early}.")
    if not assigned:
        return all_sentences

    arms = sorted({each.arm for each in assigned})
    all_sentences.append(_assignment(assigned, arms, is_live=recruited.live is not None))
    lost_later = _losses(assigned)
    if lost_later:
        all_sentences.append(f"Of these, {lost_later}, and {len(finished):,} finished.")
    else:
        all_sentences.append("All of them finished.")
    if finished:
        all_sentences += _exclusions(finished, arms, recruited.settings)
    return all_sentences


def _people(number: int) -> str:
    return "1 person" if number == 1 else f"{number:,} people"


def _arrival(everyone: Sequence[Standing], consented: Sequence[Standing]) -> str:
    channels = Counter(_CHANNELS[each.person.link.channel] for each in everyone)
    ways = [f"through {channel}" for channel in channels]
    if len(channels) > 1:
        ways = [f"{count:,} through {channel}" for channel, count in channels.items()]
    came = f"In all, {_people(len(everyone))} answered the consent form ({joined(ways)})"
    n_declined = len(everyone) - len(consented)
    if n_declined:
        return f"{came}: {n_declined:,} declined, and {len(consented):,} consented."
    return f"{came}, and all consented."


def _losses(people: Sequence[Standing]) -> str:
    reasons = Counter(each.excluded for each in people)
    phrases = []
    for reason, phrase in _LOSSES.items():
        if count := reasons[reason]:
            phrases.append(phrase.format(number=f"{count:,}", were=were(count)))
    return joined(phrases)


def _by_arm(people: Sequence[Standing], arms: Sequence[str]) -> str:
    counts = Counter(each.arm for each in people)
    return by_name({arm: counts[arm] for arm in arms})


def _assignment(assigned: Sequence[Standing], arms: Sequence[str], *, is_live: bool) -> str:
    people = _people(len(assigned))
    if len(arms) == 1:
        return f"Then {people} went on to the study, in one arm ({arms[0]})."
    who = "each group" if is_live else "each"
    return (
        f"Then {people} were assigned to an arm ({_by_arm(assigned, arms)}), {who} to the one "
        "that was least full, with ties broken at random."
    )


def _exclusions(
    finished: Sequence[Standing], arms: Sequence[str], settings: Questionnaire
) -> list[str]:
    rules = _exclusion_rules(settings)
    reasons = Counter(each.excluded for each in finished)
    valid = [each for each in finished if not each.excluded]
    remaining = f"{counted(len(valid), 'participant', 'were')} analysed"
    if len(arms) > 1:
        remaining += f" ({_by_arm(valid, arms)})"
    if not rules:
        return [f"No rule was set to exclude any of those, so {remaining}."]

    phrases = [f"{rule} ({_people(reasons[reason])})" for reason, rule in rules.items()]
    sentence = f"Participants were excluded for {joined(phrases)}"
    if any(len(rules.keys() & each.flags) > 1 for each in finished if each.excluded):
        sentence += ", each counted under the first rule that applied"
    return [f"{sentence}.", f"So {remaining}."]


def _limits(rules: Eligibility) -> dict[str, str]:
    """What breaks the limits on age and education, by the name of the rule."""
    ages = []
    if rules.min_age is not None:
        ages.append(f"under {rules.min_age}")
    if rules.max_age is not None:
        ages.append(f"over {rules.max_age}")
    phrases = {}
    if ages:
        phrases["age"] = f"an age {' or '.join(ages)}"
    if rules.min_education:
        phrases["education"] = f"an education below the {rules.min_education} level"
    return phrases


def _exclusion_rules(settings: Questionnaire) -> dict[str, str]:
    """Those that the study sets, in the order in which they are applied."""
    rules = settings.exclusions
    phrases = _limits(rules)
    checks = counted(len(settings.checks), "attention check")
    if rules.max_failed_checks == 0:
        phrases["attention"] = f"failing any of {checks}"
        if len(settings.checks) == 1:
            phrases["attention"] = "failing the attention check"
    elif rules.max_failed_checks:
        phrases["attention"] = f"failing more than {rules.max_failed_checks} of {checks}"
    if rules.min_seconds:
        phrases["too-fast"] = f"taking under {duration(rules.min_seconds)}"
    if rules.max_seconds:
        phrases["too-slow"] = f"taking over {duration(rules.max_seconds)}"
    if rules.duplicates:
        phrases["duplicate"] = "sharing a browser or a long text with an earlier entry"
    if rules.pasted:
        phrases["pasted"] = "entering text faster than it can be typed"
    return phrases
