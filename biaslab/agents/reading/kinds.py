"""The rules for each kind of answer that is stated in a few words."""

from biaslab.agents.reading.choices import ChoiceRules
from biaslab.agents.reading.lists import MultiChoiceRules, RankingRules
from biaslab.agents.reading.markup import plain_text
from biaslab.agents.reading.numbers import NumberRules
from biaslab.agents.reading.readings import Rules
from biaslab.agents.reading.yes_no import YesNoRules
from biaslab.core.answers import Choice, MultiChoice, Number, Ranking, YesNo

Closed = Choice | MultiChoice | Ranking | YesNo | Number


def rules_for(answer: Closed, reply: str, prompt: str, locale: str | None) -> Rules:
    if isinstance(answer, Number):
        return NumberRules(answer, reply, plain_text(prompt), locale)
    if isinstance(answer, Choice):
        return ChoiceRules(answer)
    if isinstance(answer, MultiChoice):
        return MultiChoiceRules(answer)
    if isinstance(answer, Ranking):
        return RankingRules(answer, reply)
    return YesNoRules()
