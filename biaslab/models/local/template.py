"""A model's chat template, rendered in the same way on every day."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple

from jinja2 import TemplateError

from biaslab.errors import InputError

Chat = list[dict[str, Any]]
Variables = Mapping[str, bool | str]
"""Values for a template's own variables, such as `enable_thinking`."""

TODAY = datetime(2026, 1, 15, 12)
"""What a template gets if it asks for the date. A change here would change stored runs' prompts."""
_ANOTHER_DAY = datetime(2027, 2, 16, 9, 30)
_CLOCK = "strftime_now"
# transformers gives every template a function of this name, and lets a caller pass only plain
# data. So a macro is put before the template, where it hides that function.
_FIXED_CLOCK = """\
{%- macro strftime_now(format) -%}
    {%- set date = namespace(text=format) -%}
    {%- for code, part in fixed_date_parts.items() -%}
        {%- set date.text = date.text.replace(code, part) -%}
    {%- endfor -%}
    {{- date.text -}}
{%- endmacro %}
"""
_DATE_CODES = "aAbBcdDeFHIjmMpRSTuUwWxXyYzZ"
_PROBE_TEXT = "probe-7f3a"
"""A text that no chat template holds by itself."""


class Rendered(NamedTuple):
    text: str
    date: str | None
    """The date that the prompt gives as today's, if it gives one."""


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
            text = self._text(chat, variables, TODAY)
        except TemplateError as error:
            raise InputError(f"The chat template of {self.source} refuses: {error}.") from None
        if any(message["role"] == "tool" for message in chat):
            self._check_shows_results(chat, variables)
        # A template may show the date in some conversations only, as those with no system prompt.
        shows_date = _CLOCK in self.code and text != self._text(chat, variables, _ANOTHER_DAY)
        return Rendered(text, TODAY.date().isoformat() if shows_date else None)

    def _check_shows_results(self, chat: Chat, variables: Variables) -> None:
        """Some templates drop a role that they do not know, and a cue with it."""
        probe = [
            message | {"content": _PROBE_TEXT} if message["role"] == "tool" else message
            for message in chat
        ]
        if _PROBE_TEXT not in (self.text_if_accepted(probe, variables) or ""):
            raise InputError(
                f"The chat template of {self.source} leaves out tools' results, which a logged "
                "conversation holds. Use another model."
            )

    def text_if_accepted(self, chat: Chat, variables: Variables) -> str | None:
        """The prompt, or None if the template refuses the conversation or a variable's value."""
        try:
            return self._text(chat, variables, TODAY)
        except TemplateError:
            return None

    def _text(self, chat: Chat, variables: Variables, today: datetime) -> str:
        text = self.tokenizer.apply_chat_template(
            chat,
            chat_template=_FIXED_CLOCK + self.code,
            add_generation_prompt=True,
            tokenize=False,
            fixed_date_parts=_date_parts(today),
            **variables,
        )
        return str(text)


@cache
def _date_parts(moment: datetime) -> dict[str, str]:
    """The text for each code of `strftime`, as "2026" for %Y."""
    parts = {f"%{letter}": moment.strftime(f"%{letter}") for letter in _DATE_CODES}
    # Windows lacks the codes with a dash, which drop a leading zero.
    for letter in "dmHI":
        parts[f"%-{letter}"] = str(int(parts[f"%{letter}"]))
    return parts
