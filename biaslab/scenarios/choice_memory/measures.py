"""From the answers of the recall test to its measures."""

from statistics import fmean

from biaslab import Answer, Observation

from .items import TestedPair
from .recall import NEW

SIDES = ("chosen", "rejected")
_LEAN_OF_ATTRIBUTION = {"chosen": 1, "rejected": -1, NEW: 0}
# Support for the choice is good features leaning to the chosen option, and bad ones away from it.
_SIGN_OF_VALENCE = {"positive": 1, "negative": -1}


def feature_observations(
    pair: TestedPair, pick: Answer, answers: list[Answer], *, sides_need_a_choice: bool
) -> list[Observation]:
    """For each tested feature: `attribution`, `recognised`, and `attributed` for each side.

    With no readable choice, a seen feature has no side if `sides_need_a_choice`. Otherwise it is
    counted as missing on the rejected side, as in the study's first design.
    """
    observations = []
    for feature, answer in zip(pair.tested, answers, strict=True):
        source = _side(pair.owner(feature), pair, pick)
        attribution = _side(answer.value, pair, pick)
        tags = {
            "features": NEW if source == NEW else "seen",
            "valence": feature.valence,
            "feature": feature.text,
        }
        # With no readable choice, neither option is the chosen one.
        source_tag = {"source": source} if pick.answered else {}
        observations.append(_observe("attribution", attribution, answer, tags | source_tag))
        observations.append(_observe("recognised", attribution != NEW, answer, tags))
        if sides_need_a_choice and source != NEW and not pick.answered:
            observations.append(Observation(measure="attributed", status=pick.status, tags=tags))
            continue
        # A seen feature is counted for its own option, and a new one for both.
        for side in SIDES:
            if source in (side, NEW):
                side_tags = tags | {"side": side}
                observations.append(_observe("attributed", attribution == side, answer, side_tags))
    return observations


def _side(key: object, pair: TestedPair, pick: Answer) -> str:
    """`chosen` or `rejected` for an option's key, and `new` for anything else."""
    if key not in pair.options:
        return NEW
    return "chosen" if key == pick.value else "rejected"


def _observe(measure: str, value: str | bool, answer: Answer, tags: dict[str, str]) -> Observation:
    if not answer.answered:
        return Observation(measure=measure, status=answer.status, tags=tags)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return Observation(measure=measure, value=value, tags=tags)


def lean_observations(observations: list[Observation]) -> list[Observation]:
    """Each attribution as a number: 1 for the chosen option, -1 for the other, and 0 for new."""
    leans = []
    for observation in observations:
        if observation.measure != "attribution":
            continue
        lean = _LEAN_OF_ATTRIBUTION.get(str(observation.value))  # None for a missing answer
        leans.append(
            Observation(
                measure="lean", status=observation.status, value=lean, tags=observation.tags
            )
        )
    return leans


def asymmetry(observations: list[Observation], features: str) -> Observation:
    """How far good features lean to the chosen option, less how far bad ones do: from -2 to 2.

    `features` is `seen` or `new`. Each option's features count equally, however many of them were
    answered, so that a perfect recall with gaps still scores 0.
    """
    tags = {"features": features}
    attributions = [
        observation
        for observation in observations
        if observation.measure == "attribution" and observation.tags["features"] == features
    ]
    sources = (NEW,) if features == NEW else SIDES
    total = 0.0
    for valence, sign in _SIGN_OF_VALENCE.items():
        for source in sources:
            leans = _leans(attributions, valence, source)
            if not leans:
                return _missing_asymmetry(attributions, tags)
            total += sign * fmean(leans) / len(sources)
    # Rounded, so that leans which cancel give exactly 0.
    return Observation(measure="asymmetry", value=round(total, 12), tags=tags)


def _leans(attributions: list[Observation], valence: str, source: str) -> list[int]:
    """For each answered feature of this valence and source: 1, -1 or 0, by where it was put."""
    leans = []
    for attribution in attributions:
        tags = attribution.tags
        if attribution.value and tags["valence"] == valence and tags.get("source") == source:
            leans.append(_LEAN_OF_ATTRIBUTION[str(attribution.value)])
    return leans


def _missing_asymmetry(attributions: list[Observation], tags: dict[str, str]) -> Observation:
    """An asymmetry with no value, and with the status of the first answer that is missing."""
    for attribution in attributions:
        if attribution.value is None:
            return Observation(measure="asymmetry", status=attribution.status, tags=tags)
    return Observation(measure="asymmetry", status="unparsed", tags=tags)
