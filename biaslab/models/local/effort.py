"""From a study's reasoning effort to the variables of a chat template.

What a template can do is found by rendering it. That is done for each conversation, since some
templates heed their switch only if there is no system prompt.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, get_args

from biaslab.core.sampling import Effort, Sampling
from biaslab.errors import InputError
from biaslab.models.local.template import Chat, Template, Variables
from biaslab.models.local.thoughts import OPENINGS

PLAIN_CHAT: Chat = [{"role": "user", "content": "?"}]
_SWITCHES = ("enable_thinking", "thinking", "reasoning")
"""The names that templates have for a variable that turns thinking on or off."""
_LEVEL = "reasoning_effort"
_NO_SUCH_LEVEL = "level-7f3a"
_USUAL_LEVELS = ("low", "medium", "high")
"""The levels of a template that copies any word into the prompt, as that of gpt-oss does."""


class Setting(NamedTuple):
    variables: Variables
    is_left_out: bool
    """Whether an effort was asked for that the template cannot apply."""


class EffortControl:
    def __init__(self, template: Template) -> None:
        self._template = template

    def setting(self, chat: Chat, effort: Effort | None) -> Setting:
        """With only a switch, every effort but "none" turns thinking on."""
        if effort is None:
            return Setting({}, is_left_out=False)
        switches = self._switches(chat)
        variables: dict[str, bool | str] = dict.fromkeys(switches, effort != "none")
        levels = self._levels(chat, dict.fromkeys(switches, True))
        if effort in levels:
            return Setting(variables | {_LEVEL: effort}, is_left_out=False)
        # If the template has other levels, it would think at its default one and not at this.
        switch_suffices = bool(switches) and (effort == "none" or not levels)
        return Setting(variables, is_left_out=not switch_suffices)

    def check_tells_apart(self, chat: Chat, efforts: Sequence[Effort]) -> None:
        """Raise unless each level of a factor is applied, and gives a prompt of its own."""
        problem = self._problem_with(chat, efforts)
        if problem is None:
            return
        has_system_prompt = chat[0]["role"] == "system"
        if has_system_prompt and self._problem_with(PLAIN_CHAT, efforts) is None:
            advice = "It can if there is no system prompt, so move that text into the question."
        elif len(usable := self._distinct_efforts(chat)) > 1:
            advice = f"It can compare these: --set sampling.reasoning_effort={','.join(usable)}."
        else:
            advice = "Use a model whose template has a switch for thinking."
        raise InputError(
            f"reasoning_effort is a factor of this study, but the chat template of "
            f"{self._template.source} {problem}. {advice}"
        )

    def room(self, sampling: Sampling) -> int:
        """The tokens that a reply gets for its thoughts, besides those for its answer."""
        if sampling.reasoning_effort == "none":
            if not self.setting(PLAIN_CHAT, "none").is_left_out:
                return 0
            # The model cannot be told not to think, so it gets the room that it has by default.
            sampling = sampling.model_copy(update={"reasoning_effort": None})
        is_asked_for = sampling.asks_for_reasoning or sampling.reasoning_tokens is not None
        if is_asked_for or self._may_think:
            return sampling.reasoning_room
        return 0

    @cached_property
    def _may_think(self) -> bool:
        """Whether the template or the vocabulary shows that the model was trained to think."""
        if self._switches(PLAIN_CHAT) or self._levels(PLAIN_CHAT, {}):
            return True
        added_tokens = self._template.tokenizer.get_added_vocab()
        code = self._template.code
        return any(opening in code or opening in added_tokens for opening in OPENINGS)

    def _switches(self, chat: Chat) -> list[str]:
        """The switches that change the prompt."""
        switches = []
        for name in _SWITCHES:
            when_on = self._template.text_if_accepted(chat, {name: True})
            when_off = self._template.text_if_accepted(chat, {name: False})
            if when_on and when_off and when_on != when_off:
                switches.append(name)
        return switches

    def _levels(self, chat: Chat, switched_on: Variables) -> list[str]:
        """The values of `reasoning_effort` that the template knows."""
        code = self._template.code
        if _LEVEL not in code:
            return []
        prompts = {}
        for level in (*get_args(Effort), _NO_SUCH_LEVEL):
            prompts[level] = self._template.text_if_accepted(chat, {**switched_on, _LEVEL: level})
        if len(set(prompts.values())) == 1:
            return []
        copies_any_word = _NO_SUCH_LEVEL in (prompts.pop(_NO_SUCH_LEVEL) or "")
        levels = []
        for level, prompt in prompts.items():
            is_named = f'"{level}"' in code or f"'{level}'" in code
            if prompt and (is_named or (copies_any_word and level in _USUAL_LEVELS)):
                levels.append(level)
        return levels

    def _prompt_at(self, chat: Chat, effort: Effort) -> str | None:
        """None if the effort is left out."""
        setting = self.setting(chat, effort)
        if setting.is_left_out:
            return None
        return self._template.render(chat, setting.variables).text

    def _problem_with(self, chat: Chat, efforts: Sequence[Effort]) -> str | None:
        effort_of_prompt: dict[str, Effort] = {}
        for effort in efforts:
            prompt = self._prompt_at(chat, effort)
            if prompt is None:
                return f"cannot apply '{effort}'"
            first_effort = effort_of_prompt.setdefault(prompt, effort)
            if first_effort != effort:
                return f"cannot tell '{first_effort}' from '{effort}'"
        return None

    def _distinct_efforts(self, chat: Chat) -> list[Effort]:
        """One effort for each different prompt. Where several give the same, "high" is taken."""
        effort_of_prompt: dict[str, Effort] = {}
        for effort in get_args(Effort):
            prompt = self._prompt_at(chat, effort)
            if prompt and (prompt not in effort_of_prompt or effort == "high"):
                effort_of_prompt[prompt] = effort
        return list(effort_of_prompt.values())
