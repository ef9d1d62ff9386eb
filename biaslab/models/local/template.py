"""A model's chat template, rendered in the same way on every day."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import TemplateError

from biaslab.errors import InputError

Chat = list[dict[str, str]]
Variables = Mapping[str, bool | str]
"""Values for a template's own variables, such as `enable_thinking`."""

TODAY = datetime(2026, 1, 15, 12)
"""What a template gets if it asks for the date. A change here would change stored runs' prompts."""
_PROBE_TEXT = "probe-7f3a"
"""A text that no chat template holds by itself."""


class Rendered(NamedTuple):
    text: str
    date: str | None
    """The date that the template was given, if it asked for one."""


@dataclass(frozen=True)
class Template:
    source: str
    tokenizer: Any

    def __post_init__(self) -> None:
        if not self.tokenizer.chat_template:
            raise InputError(
                f"{self.source} has no chat template, so it is probably a base model. "
                "Use its instruction-tuned version."
            )

    @property
    def code(self) -> str:
        """The template's own text."""
        return str(self.tokenizer.get_chat_template())

    @cached_property
    def has_system_role(self) -> bool:
        """Templates with no system role either raise an error or silently drop the text."""
        probe = [{"role": "system", "content": _PROBE_TEXT}, {"role": "user", "content": "?"}]
        return _PROBE_TEXT in (self.text_if_accepted(probe, {}) or "")

    def render(self, chat: Chat, variables: Variables) -> Rendered:
        try:
            return self._render(chat, variables)
        except TemplateError as error:
            raise InputError(f"The chat template of {self.source} refuses: {error}.") from None

    def text_if_accepted(self, chat: Chat, variables: Variables) -> str | None:
        """The prompt, or None if the template refuses the conversation or a variable's value."""
        try:
            return self._render(chat, variables).text
        except (TemplateError, TypeError):  # the second is for a value of an unexpected type
            return None

    def _render(self, chat: Chat, variables: Variables) -> Rendered:
        date = None

        def strftime_now(format: str) -> str:
            nonlocal date
            date = TODAY.date().isoformat()
            return TODAY.strftime(format)

        # A variable of this name hides the function that transformers gives to every template.
        text = self.tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, tokenize=False, strftime_now=strftime_now, **variables
        )
        return Rendered(str(text), date)
