"""The two readers of a stored reply: the rules, and then the formatter for what they leave."""

from dataclasses import replace

from biaslab.agents import quoting, subject
from biaslab.agents.mitigating import is_preparatory
from biaslab.agents.reading import read, read_quote
from biaslab.core.answers import UNREAD, Action, Answer, Pieces, Text
from biaslab.core.sampling import Sampling
from biaslab.core.study import Study
from biaslab.core.study_keys import shared_prompts
from biaslab.core.trials import TrialId
from biaslab.core.turns import Finish, LaterReading
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.prepared_prompt import PreparedPrompt
from biaslab.runtime.replaying import AnsweredTurn
from biaslab.runtime.trial import Trial
from biaslab.store.readings import finish_of


def has_a_value_to_read(turn: AnsweredTurn) -> bool:
    """False of free text, an action, a tool call, and an answer that leads up to the real one."""
    if turn.call.prompt.question.decision:
        return False
    answer_type = turn.call.prompt.question.answer
    return not isinstance(answer_type, Text | Pieces | Action) and not is_preparatory(
        turn.call.step
    )


def formatter_sampling(study: Study) -> Sampling:
    """A quote is short, so its cap is lower than that of the formatter's other work."""
    requested = study.roles.get("formatter", Sampling())
    return Sampling(max_tokens=quoting.MAX_TOKENS).overlaid(requested)


def plan_of_formatter(plan: Plan) -> Plan | None:
    """The plan by which the formatter is asked. None of the study's own wording reaches it."""
    if plan.formatter is None:
        return None
    changes = {"prompts": shared_prompts(), "roles": {"formatter": formatter_sampling(plan.study)}}
    study = plan.study.model_copy(update=changes)
    return replace(plan, study=study, players={"formatter": plan.formatter}, checks_replay=False)


class Rules:
    """Reads by rule. Many repeats of a prompt get the same reply, which is read only once."""

    def __init__(self) -> None:
        self._readings: dict[tuple[PreparedPrompt, str, Finish], Answer] = {}

    def read(self, prompt: PreparedPrompt, reply: str, finish: Finish) -> Answer:
        key = (prompt, reply, finish)
        if key not in self._readings:
            answer_type = prompt.question.answer
            self._readings[key] = read(
                reply, answer_type, finish=finish, prompt=prompt.asked, locale=prompt.locale
            )
        return self._readings[key]


class Readers:
    """Reads the replies of one trial."""

    def __init__(
        self, plan: Plan, formatting: Plan | None, trial: TrialId, calls: Calls, rules: Rules
    ) -> None:
        self._rules = rules
        self._plan = plan
        self._trial = trial
        self._calls = calls
        self._asking = Trial(formatting, trial, calls) if formatting else None

    @property
    def formatter_turns(self) -> list[str]:
        """The keys of the turns that the formatter has taken."""
        return self._asking.turns if self._asking else []

    async def read(self, turn: AnsweredTurn, earlier: LaterReading | None) -> LaterReading:
        """Today's reading. With no formatter at hand, an earlier one's quote is read again."""
        finish = finish_of(self._calls.store, turn.call.key)
        ruled = self._rules.read(turn.call.prompt, turn.answer.text, finish)
        if ruled.status not in UNREAD or not quoting.is_prose(ruled.text):
            return LaterReading(ruled.status, ruled.value)
        if self._asking and self._plan.formatter:
            quote = await self._quote(self._asking, turn, ruled.text)
            return _by_quote(turn, ruled, self._plan.formatter.name, quote)
        if earlier and earlier.formatter:
            return _by_quote(turn, ruled, earlier.formatter, earlier.quote)
        return LaterReading(ruled.status)

    async def _quote(self, asking: Trial, turn: AnsweredTurn, reply: str) -> str:
        question = turn.call.prompt.question
        request = quoting.request(reply, question.answer, question.asks_for or self._asked())
        step = f"read/{turn.call.step}"
        [answer] = await asking.ask("formatter", request, step=step, shared=turn.shared)
        return quoting.quote_in(answer.text) if answer.answered else ""

    def _asked(self) -> str:
        """What a single-turn study asks about this item in every condition."""
        study, item = self._plan.as_worded(self._trial)
        conditions = [name for name in study.conditions if study.applies(item, name)]
        # An item that has only one of the conditions would give that one away.
        if not study.is_single_turn or len(conditions) < min(2, len(study.conditions)):
            return ""
        fields = study.fields(item, self._trial.factors)
        posed = [subject.pose(study, item, name, fields, order=list) for name in conditions]
        return quoting.common_question([each.question.text for each in posed])


def _by_quote(turn: AnsweredTurn, ruled: Answer, formatter: str, quote: str) -> LaterReading:
    """If the quote gives no answer, the reply keeps the status that the rules gave it."""
    prompt = turn.call.prompt
    answer_type = prompt.question.answer
    quoted = read_quote(quote, ruled.text, answer_type, prompt=prompt.asked, locale=prompt.locale)
    if quoted.status == "answered":
        return LaterReading(quoted.status, quoted.value, formatter, quote)
    return LaterReading(ruled.status, None, formatter, quote)
