"""Playing a study by chance before it is served, to learn which pages a person would get."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from biaslab.agents.reading import read
from biaslab.core.answers import Answer
from biaslab.core.hashing import digest
from biaslab.core.questions import Question
from biaslab.core.trials import TrialId
from biaslab.core.turns import Request
from biaslab.models.caller import Limits
from biaslab.models.chance import Chance
from biaslab.runtime import people
from biaslab.runtime.calls import Calls
from biaslab.runtime.pausing import PausingTrial
from biaslab.runtime.plan import Plan, cast_of
from biaslab.runtime.trial import Page
from biaslab.store.definitions import add_cast, register_study
from biaslab.store.store import Store
from biaslab.store.trials import expect_trials
from biaslab.store.turns import add_turns

_TRIES = 24
"""Whether a person is asked may depend on the item and on the replies, so one trial is too few."""
_CHANCE = Chance()


async def pages_by_chance(
    plan: Plan, cells: Sequence[tuple[str, dict[str, str]]]
) -> list[list[Page] | None]:
    """For each condition with its levels of the factors, the pages of one trial.

    They are empty if no try asked the person anything, and None if a try failed.
    """
    players = dict.fromkeys(plan.players, _CHANCE)
    with Store.open(None, create=True) as store:
        version = register_study(store, plan.study, plan.protocol.revision)
        cast = cast_of(version, plan.study, plan.protocol, players)
        add_cast(store, cast)
        by_chance = replace(plan, players=players, cast=cast, checks_replay=False)
        calls = Calls(store, Limits())
        # No two cells have a repeat in common, or a shared turn would be a page in only the first.
        return [
            await _pages_in(by_chance, calls, condition, factors, first_repeat=number * _TRIES)
            for number, (condition, factors) in enumerate(cells)
        ]


async def _pages_in(
    plan: Plan, calls: Calls, condition: str, factors: dict[str, str], first_repeat: int
) -> list[Page] | None:
    study = plan.study
    applicable = (item.id for item in study.items if study.applies(item, condition))
    items = list(islice(applicable, _TRIES))
    if not items:
        return None
    for number in range(_TRIES):
        item = items[number % len(items)]
        trial_id = TrialId(
            plan.cast.key, study.seed, item, condition, factors, first_repeat + number
        )
        try:
            pages = await _pages_of(plan, trial_id, calls)
        except Exception:  # a protocol need not cope with answers by chance
            return None
        if pages:
            return pages
    return []


async def _pages_of(plan: Plan, trial_id: TrialId, calls: Calls) -> list[Page]:
    pages = []

    async def answer_by_chance(page: Page) -> None:
        pages.append(page)
        asked = zip(page.keys, page.questions, strict=True)
        answers = [await _chance_answer(plan, key, question) for key, question in asked]
        add_turns(calls.store, [(trial_id, turn) for turn in people.turns(page, answers)])

    expect_trials(calls.store, [trial_id])
    await PausingTrial(plan, trial_id, calls, answer_by_chance).observe()
    return pages


async def _chance_answer(plan: Plan, key: str, question: Question) -> Answer:
    seed = int(digest(key), 16)
    reply = await _CHANCE.reply(Request(question, (), plan.study.sampling, seed))
    return read(reply.text, question.answer, locale="en")
