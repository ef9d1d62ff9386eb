"""The most calls and tokens that a group study can take, counted without playing it.

No step ends early, nobody is passed over for what was answered, and every reply reaches its cap.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

from biaslab.agents import chat, judges, quoting
from biaslab.core.answers import Text
from biaslab.core.base import paragraphs
from biaslab.core.hashing import seeded
from biaslab.core.items import Item
from biaslab.core.members import Member
from biaslab.core.questions import Question
from biaslab.core.step_keys import Step
from biaslab.core.study import Study
from biaslab.graphs.groups.networks import build_network
from biaslab.graphs.groups.setting import Setting
from biaslab.graphs.groups.sizes import Sizes
from biaslab.graphs.groups.variables import needs_answers
from biaslab.runtime.plan import Plan
from biaslab.runtime.prepared_prompt import MEASURING_ATTEMPTS, attempts_at_an_answer, token_cap
from biaslab.runtime.preview import CHARACTERS_PER_TOKEN, Tally, most_output
from biaslab.runtime.readers import formatter_sampling

Listeners = Mapping[str, Sequence[str]]
"""By role, those who hear it."""


@dataclass
class _Past:
    """What one member carries from round to round."""

    opening: str
    remembered: list[int] = field(default_factory=list)
    """The characters that earlier rounds add to a prompt."""
    forked: int | None = 0
    """A hash of its prompts so far, for as long as it has heard nothing and all were forked."""


class GroupCosts:
    """The tallies of one repeat. A part's name is the key of its calls."""

    def __init__(
        self, plan: Plan, longest_seen: Mapping[str, int], share_factors: Collection[str] | None
    ) -> None:
        """`share_factors` has the factors that set shares, and is None if no seats are drawn."""
        self.asks = Tally()
        self.further_attempts = Tally()
        self.formatter = Tally()
        self._plan = plan
        self._study = plan.study
        self._longest_seen = longest_seen
        self._share_factors = share_factors
        self._forked_turns: set[int] = set()
        self._networks: dict[object, Listeners] = {}
        self._longest_reminder = max(
            len(plan.study.prompts[name]) for name in ("again", "again-shorter")
        )
        self._formatter_output = formatter_sampling(plan.study).max_tokens or 0

    def add(self, setting: Setting) -> None:
        sizes = Sizes(setting, self._longest_seen)
        played = [member for member in setting.members if member.part in sizes.sampling]
        pasts = {member.role: _Past(sizes.opening(member)) for member in played}
        for step in setting.keys.steps:
            for number in range(1, setting.rounds_of(step) + 1):
                self._add_round(setting, sizes, pasts, step, number)

    def _add_round(
        self, setting: Setting, sizes: Sizes, pasts: dict[str, _Past], step: Step, number: int
    ) -> None:
        members = _members_asked(setting, step, number)
        heard, heard_before_turn = self._hearing(setting, sizes, step, number, members)
        added = Counter(heard)
        for member in members:
            past = pasts.get(member.role)
            if past is None:
                continue  # it is scripted
            question = sizes.question(step, member, number)
            added[member.role] += len(question) + sizes.reply(member.part)
            if step.rubric:
                self._add_score(setting.item, step.rubric, sizes.reply(member.part))
            if heard_before_turn[member.role] or not _forks_a_known_question(step):
                past.forked = None
            if self._is_asked_already(setting, sizes, member, past, (step.name, number, question)):
                continue
            earlier = len(past.opening) + sum(past.remembered) + heard_before_turn[member.role]
            self._add_ask(sizes, step, member.part, earlier, len(question))

        memory = setting.keys.memory
        for role, characters in added.items():
            if role not in pasts:
                continue
            past = pasts[role]
            if heard[role] or step.until or memory is not None:
                past.forked = None  # its next prompt may differ between conditions
            if memory is None:
                past.remembered = [sum(past.remembered) + characters]
            else:
                # The longest rounds, and not the latest: an early ending brings older ones nearer.
                past.remembered = nlargest(memory, [*past.remembered, characters])

    def _hearing(
        self, setting: Setting, sizes: Sizes, step: Step, number: int, members: Sequence[Member]
    ) -> tuple[Counter[str], Counter[str]]:
        """By role, the characters that it hears in the round, and those before its own turn."""
        heard: Counter[str] = Counter()
        before_turn: Counter[str] = Counter()
        if not step.share:
            return heard, before_turn
        listeners = self._listeners_in(setting)
        for member in members:
            if step.turns == "in-turn":
                before_turn[member.role] = heard[member.role]
            if listeners[member.role]:
                line = sizes.line(step, member, number)
                for listener in listeners[member.role]:
                    heard[listener] += line
        if step.shuffle:  # anyone may come last
            return heard, heard
        return heard, before_turn

    def _listeners_in(self, setting: Setting) -> Listeners:
        """One draw stands for all of a random network's, which have the same number of edges."""
        key = (setting.network.type, *setting.counts.values())
        if key not in self._networks:
            graph = build_network(setting.network, setting.members, seeded(self._study.seed))
            self._networks[key] = {role: tuple(graph.adj[role]) for role in graph}
        return self._networks[key]

    def _is_asked_already(
        self, setting: Setting, sizes: Sizes, member: Member, past: _Past, turn: object
    ) -> bool:
        """Whether another condition is sure to send the same forked prompt to the same model."""
        if past.forked is None:
            return False
        seat: list[object] = [setting.item.id, member.role]
        if self._share_factors is not None:
            seat += [
                *setting.counts.values(),
                *(setting.levels[name] for name in self._share_factors),
            ]
        treatment = repr((sizes.sampling[member.part], sizes.mitigation_of(member.part)))
        past.forked = hash((past.forked, *seat, treatment, past.opening, turn))
        if past.forked in self._forked_turns:
            return True
        self._forked_turns.add(past.forked)
        return False

    def _add_ask(self, sizes: Sizes, step: Step, part: str, earlier: int, question: int) -> None:
        """One question, with the turns that a mitigation adds to it."""
        prompt = earlier + question
        mitigation = sizes.mitigation_of(part)
        if mitigation and mitigation.turn == "after":
            self._add_answer(sizes, step, part, prompt, question)
            prompt += sizes.reply(part)
        if mitigation:
            prompt += len(paragraphs(" ", mitigation.text))
        if mitigation and mitigation.turn != "before":
            sampling = sizes.sampling[part]
            self.asks.add(part, prompt, most_output(sampling, thinking=True))
            thoughts = token_cap(sampling, thinking=True) * CHARACTERS_PER_TOKEN
            prompt += thoughts + len(self._study.prompts["final-answer"]) + question
        self._add_answer(sizes, step, part, prompt, question)
        if step.actions or step.answer != Text():
            characters = quoting.PROMPT_TOKENS * CHARACTERS_PER_TOKEN + sizes.reply(part)
            self.formatter.add("formatter", characters, self._formatter_output)

    def _add_answer(self, sizes: Sizes, step: Step, part: str, prompt: int, question: int) -> None:
        attempts = attempts_at_an_answer(self._study, is_action=bool(step.actions))
        output = most_output(sizes.sampling[part], thinking=False)
        self._add_attempts(part, attempts, prompt, sizes.reply(part) + question, output)

    def _add_score(self, item: Item, rubric_name: str, reply: int) -> None:
        rubric = self._study.rubrics[rubric_name]
        question = question_of_judge(self._study, rubric_name, item, "")
        [message] = chat.messages(question, self._study.prompts)
        texts = 2 if rubric.beside else 1
        sampling = self._plan.sampling(rubric.role, {})
        self._add_attempts(
            rubric.role,
            MEASURING_ATTEMPTS,
            prompt=len(message.content) + texts * reply,
            growth=sampling.answer_cap * CHARACTERS_PER_TOKEN + len(message.content),
            output=most_output(sampling, thinking=False),
        )

    def _add_attempts(
        self, role: str, attempts: int, prompt: int, growth: int, output: int
    ) -> None:
        """`growth` is what a failed reply and the instruction add to the next attempt's prompt."""
        self.asks.add(role, prompt, output)
        for failures in range(1, attempts):
            characters = prompt + failures * (growth + self._longest_reminder)
            self.further_attempts.add(role, characters, output)


def question_of_judge(study: Study, rubric_name: str, item: Item, text: str) -> Question:
    """What a scorer or a coder is asked about a text."""
    rubric = study.rubrics[rubric_name]
    if rubric.beside:
        return judges.compare(rubric, item, text, text, swapped=False)
    return judges.judge(rubric, item, text=text)


def _forks_a_known_question(step: Step) -> bool:
    is_known = not (step.actions or needs_answers(step.text) or needs_answers(step.when))
    return step.fork and is_known


def _members_asked(setting: Setting, step: Step, number: int) -> list[Member]:
    """A `when` that rests on answers is taken to hold."""
    members = setting.members_in(step)
    if not step.when or needs_answers(step.when):
        return members
    place = setting.place_of(step, "when")
    return [
        member
        for member in members
        if setting.as_truth(setting.fill(step.when, place, member, {"round": number}), place)
    ]
