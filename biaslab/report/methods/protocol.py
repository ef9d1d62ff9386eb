"""What a results file shows of a protocol that is written in Python: its roles and settings."""

from biaslab.core.participants import PERSON
from biaslab.core.trials import MEASURING_ROLES
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, joined, quoted, some_of
from biaslab.report.methods.sampling import part_of

_LONGEST_SETTING = 40


def sentences(facts: StudyFacts) -> list[str]:
    roles = [each.role for each in facts.turns if each.role not in MEASURING_ROLES]
    for cast in facts.of_questionnaire:
        roles += [role for role, player in cast.roles.items() if player == PERSON]
    if not roles:
        return []

    phrases = []
    for part, own_roles in alike(dict.fromkeys(roles), part_of).items():
        members = [role for role in own_roles if role != part]
        phrase = quoted(part)
        if len(members) > 1:
            phrase += f" ({len(members):,} of them)"
        phrases.append(phrase)
    noun = "role" if len(phrases) == 1 else "roles"
    sentence = f"The study's protocol had the {noun} {some_of(phrases)}"

    settings = []
    for name, value in facts.study.settings.items():
        if isinstance(value, str | int | float) and len(str(value)) <= _LONGEST_SETTING:
            settings.append(f"{name}={value}")
    if settings:
        sentence += f", and was run with {joined(settings)}"
    return [f"{sentence}."]
