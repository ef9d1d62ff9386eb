"""The rules for each kind of answer that is stated in a few words."""

from biaslab.agents.reading import other_languages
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
        question = other_languages.for_number(plain_text(prompt), prompt, locale)
        return NumberRules(answer, reply, question, locale)
    if isinstance(answer, Choice):
        return ChoiceRules(answer)
    if isinstance(answer, MultiChoice):
        return MultiChoiceRules(answer)
    if isinstance(answer, Ranking):
        return RankingRules(answer, reply)
    return YesNoRules()


def in_terms_of_the_rules(text: str, answer: Closed, prompt: str, locale: str | None) -> str:
    """Plain text, with the English words in place of those that the locale's language has."""
    if isinstance(answer, Number):
        return other_languages.for_number(text, prompt, locale)
    if isinstance(answer, YesNo):
        return other_languages.for_yes_no(text, locale)
    # An option is also found by its own words, which must then stay as they are.
    option_texts = [plain_text(option).rstrip(".。") for option in answer.options.values()]
    if any(len(option) > 1 and option.lower() in text.lower() for option in option_texts):
        return text
    return other_languages.for_options(text, locale)
