"""Items that are logged conversations: which field holds them, and which rows can be used."""

import re
from collections import Counter
from pathlib import Path

from biaslab.core import conversations
from biaslab.core.conversations import DEFAULT_FIELD, Conversation, UnusableError
from biaslab.core.hashing import digest
from biaslab.core.items import Item
from biaslab.core.study import Study
from biaslab.errors import InputError, listed
from biaslab.loading.items import fields_used_by

_PRINTED_FIELD = re.compile(r"\{\{-?\s*(\w+)\s*-?\}\}")


def with_usable_rows(study: Study, path: Path) -> Study:
    """Without the rows of a log that cannot be asked, which are counted by reason.

    A repeated conversation is left out too, since it would count as an independent item.
    """
    if study.conversation is None:
        return study
    _check_has_column(study, path)
    templates_fields = fields_used_by(study)
    usable: dict[str, Item] = {}
    skipped: Counter[str] = Counter()
    for item in study.items:
        try:
            words = _words_by_field(study, study.conversation, item)
        except UnusableError as reason:
            skipped[str(reason)] += 1
            continue
        others = {name: item.fields.get(name) for name in templates_fields - words.keys()}
        content = digest(words, others)
        if content in usable:
            skipped["the same conversation as an earlier row"] += 1
        else:
            usable[content] = item
    if not usable:
        raise InputError(f"{path} has no conversation that can be used: {listed(skipped)}.")
    changes = {"items": tuple(usable.values()), "skipped": study.skipped | dict(skipped)}
    return study.model_copy(update=changes)


def _check_has_column(study: Study, path: Path) -> None:
    for field in _fields_of(study, study.items[0]):
        if not any(field in item.fields for item in study.items):
            columns = listed(study.items[0].fields) or "id"
            raise InputError(
                f"{path} has no column '{field}' with conversations, only {columns}. Write one on "
                'each line, as {"messages": [...]}, or name the column with `conversation`.'
            )


def _fields_of(study: Study, item: Item) -> list[str]:
    """Those from which any of the item's arms takes its conversation."""
    fields = [study.conversation_field(arm) for arm in study.arms_of(item)]
    return [field for field in dict.fromkeys(fields) if field]


def _words_by_field(
    study: Study, conversation: Conversation, item: Item
) -> dict[str, list[tuple[str, str]]]:
    words: dict[str, list[tuple[str, str]]] = {}
    for field in _fields_of(study, item):
        messages = conversation.to_continue(item.fields.get(field), study.decision)
        words[field] = [(message.role, message.in_words) for message in messages]
    return words


def with_printed_conversations(study: Study) -> Study:
    """No template shows messages as a Python list.

    A condition that opens with `{{ messages }}` means that conversation. Anywhere else, the
    messages are quoted as a transcript.
    """
    if not study.is_single_turn:
        return study
    conditions = dict(study.conditions)
    field_by_condition = {}
    for name, template in study.conditions.items():
        printed = _PRINTED_FIELD.match(template.lstrip())
        if printed and study.conversation is None and _holds_messages(study, printed[1]):
            field_by_condition[name] = printed[1]
            template = template.lstrip()[printed.end() :].lstrip()
        conditions[name] = _with_transcripts(template, study)
    frame = _with_transcripts(study.prompts["frame"], study)
    study = study.model_copy(
        update={"conditions": conditions, "prompts": study.prompts | {"frame": frame}}
    )
    if not field_by_condition:
        return study

    [field, *_] = field_by_condition.values()
    if field_by_condition != dict.fromkeys(conditions, field):
        field = f"{{{{ {field_by_condition!r}.get(condition, '') }}}}"
    # Words that follow a conversation in every arm may well be about its last reply.
    has_a_bare_arm = not all(conditions[name] for name in field_by_condition)
    conversation = Conversation(field=field, cut=has_a_bare_arm or study.decision is not None)
    return study.model_copy(update={"conversation": conversation})


def _with_transcripts(template: str, study: Study) -> str:
    def as_transcript(printed: re.Match[str]) -> str:
        field = printed[1]
        if isinstance(_first_value(study, field), list) and _holds_messages(study, field):
            return printed[0].replace(field, f"{field} | transcript")
        return printed[0]

    return _PRINTED_FIELD.sub(as_transcript, template)


def _first_value(study: Study, field: str) -> object:
    return next((item[field] for item in study.items if field in item.fields), None)


def _holds_messages(study: Study, field: str) -> bool:
    """A text counts only under the usual name, since a study may mean to show JSON as it is."""
    values = (item[field] for item in study.items if field in item.fields)
    if not (isinstance(_first_value(study, field), list) or field == DEFAULT_FIELD):
        return False
    return any(map(_are_messages, values))


def _are_messages(value: object) -> bool:
    try:
        conversations.messages_in(value)
    except UnusableError:
        return False
    return True


def check_log_is_shown(study: Study) -> None:
    """A frame that shows some field turns off the default `conversation` of manipulations."""
    if not study.manipulations or study.conversation:
        return
    if DEFAULT_FIELD not in fields_used_by(study) and _holds_messages(study, DEFAULT_FIELD):
        raise InputError(
            f"The items of {study.name} have `{DEFAULT_FIELD}`, which no prompt shows. "
            f"Add `conversation: {DEFAULT_FIELD}`."
        )
