"""Items that are logged conversations: which field holds them, and which rows can be used."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from biaslab.core import conversations
from biaslab.core.conversations import Conversation, UnusableError
from biaslab.core.hashing import digest
from biaslab.core.study import Study
from biaslab.core.templates import is_template
from biaslab.errors import InputError, listed
from biaslab.loading.items import fields_used_by
from biaslab.loading.tables.columns import Row

_PRINTED_FIELD = re.compile(r"\{\{-?\s*(\w+)\s*-?\}\}")


def usable_rows(path: Path, rows: list[Row], study: Study) -> tuple[list[Row], dict[str, int]]:
    """A log's rows without those that cannot be asked, and the number of those by reason.

    A repeated conversation is left out too, since it would count as an independent item.
    """
    if study.conversation is None or is_template(study.conversation.field):
        return rows, {}
    field = study.conversation.field
    if not any(field in row for row in rows):
        raise InputError(
            f"{path} has no column '{field}' with conversations, only {listed(rows[0])}. Write "
            'one on each line, as {"messages": [...]}, or name the column with `conversation`.'
        )
    other_fields = sorted(fields_used_by(study) - {field})
    usable = {}
    skipped: Counter[str] = Counter()
    for number, row in enumerate(rows, 1):
        try:
            messages = conversations.to_continue(
                row.get(field),
                deciding_tools=study.decision.tool if study.decision else (),
                with_system=study.conversation.system,
            )
        except UnusableError as reason:
            skipped[str(reason)] += 1
            continue
        words = [(message.role, message.in_words) for message in messages]
        content = digest(words, [row.get(name) for name in other_fields])
        if content in usable:
            skipped["the same conversation as an earlier row"] += 1
        else:
            usable[content] = {"id": number} | row  # the number of its row, whatever is skipped
    if not usable:
        raise InputError(f"{path} has no conversation that can be used: {listed(skipped)}.")
    return list(usable.values()), dict(skipped)


def with_printed_conversations(study: Study) -> Study:
    """A condition that opens with `{{ messages }}` means that conversation, and not its print."""
    if study.conversation or not study.is_single_turn:
        return study
    conditions = dict(study.conditions)
    field_by_condition = {}
    for name, template in study.conditions.items():
        printed = _PRINTED_FIELD.match(template.lstrip())
        if printed and _holds_conversations(study, printed[1]):
            field_by_condition[name] = printed[1]
            conditions[name] = template.lstrip()[printed.end() :]
    _refuse_other_prints(study, conditions)
    if not field_by_condition:
        return study

    [first_field, *_] = field_by_condition.values()
    field = first_field
    if field_by_condition != dict.fromkeys(conditions, first_field):
        field = f"{{{{ {field_by_condition!r}.get(condition, '') }}}}"
    changes = {"conditions": conditions, "conversation": Conversation(field=field)}
    return study.model_copy(update=changes)


def _refuse_other_prints(study: Study, conditions: dict[str, str]) -> None:
    for template in (*conditions.values(), study.prompts["frame"]):
        for field in set(_PRINTED_FIELD.findall(template)):
            if _holds_conversations(study, field):
                raise InputError(
                    f"{study.name} would print the messages in '{field}' as a Python list. To have "
                    f"them continued, write `conversation: {field}`. To quote them, write "
                    f"{{% for m in {field} %}}{{{{ m.role }}}}: {{{{ m.content }}}} {{% endfor %}}."
                )


def _holds_conversations(study: Study, field: str) -> bool:
    value: Any = next((item[field] for item in study.items if field in item.fields), None)
    if isinstance(value, str) and not value.startswith("["):
        return False
    try:
        conversations.messages_in(value)
    except UnusableError:
        return False
    return True
