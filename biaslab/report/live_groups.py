"""What a report says of live groups: their table, and their warning."""

from collections.abc import Iterator

from biaslab.analysis import live_groups
from biaslab.analysis.live_groups import LiveStudy
from biaslab.errors import counted
from biaslab.report.sheets import Sheet

_PAST_TENSE = {
    live_groups.LOST_A_MEMBER: "lost a member",
    live_groups.TOOK_A_STAND_IN: "took a stand-in",
    live_groups.STOPPED: "had to stop",
    live_groups.ERASED_MEMBER: "had a member who withdrew or was erased",
}


def sheet(name: str, live: LiveStudy) -> Sheet:
    body = []
    for event, by_arm in live.counts.items():
        body.append([event, *map(str, by_arm.values()), str(sum(by_arm.values()))])
    return Sheet(
        topic="exclusions",
        title=f"{name}: live groups",
        headers=["groups", *live.counts[live_groups.FORMED], "all"],
        body=body,
        notes=[
            "A complete group played to the end with all its people, none of whom is excluded. Any "
            "other can be in several rows. A turn that ran out has the status refused."
        ],
    )


def warnings(name: str, live: LiveStudy) -> Iterator[str]:
    """A note if departures have cost any answers."""
    lost = losses(live)
    if lost:
        yield (
            f"{name}: {lost} The answers of those who left, of stand-ins and of stopped groups "
            "count as missing."
        )


def losses(live: LiveStudy) -> str:
    """As in "Of 8 groups, 2 lost a member (0 of 4 in full; 2 of 4 in hidden)." It may be empty."""
    formed = live.counts[live_groups.FORMED]
    phrases = []
    for event, verb in _PAST_TENSE.items():
        by_arm = live.counts.get(event, {})
        if not any(by_arm.values()):
            continue
        phrase = f"{sum(by_arm.values()):,} {verb}"
        if len(formed) > 1:
            shares = [f"{by_arm[arm]} of {formed[arm]} in {arm}" for arm in formed]
            phrase += f" ({'; '.join(shares)})"
        phrases.append(phrase)
    if not phrases:
        return ""
    return f"Of {counted(sum(formed.values()), 'group')}, {', and '.join(phrases)}."
