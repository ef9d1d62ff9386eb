"""One item of a study in the arms of its headline, as a dry run asks it."""

from collections.abc import Sequence
from dataclasses import replace

import biaslab
from biaslab.core.contrasts import Contrast
from biaslab.core.items import Item
from biaslab.core.questions import Message
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.core.trials import MEASURING_ROLES
from biaslab.runtime.preview import Prompt
from scripts.catalogue import markdown
from scripts.catalogue.excerpts import GAP_MARK, shortened, with_differences_in_bold

_SPEAKERS = {"system": "(System prompt) ", "assistant": "(Earlier reply) "}
# In cascade's first item the member's draw agrees with the majority, so nothing is at stake.
_PLACE_OF_A_BETTER_ITEM = {"cascade": 1}
_LONGEST_CONVERSATION = 3


def examples(study: Study) -> list[str]:
    """The paragraphs of a study's examples: one for each headline that asks other prompts."""
    headlines = study.headlines
    if study.about and study.about.example:
        return _example(study, study.about.example, _first_place(study, study.about.example, {}))
    if not study.is_single_turn:
        arms = max((_opposed_arms(headline) for headline in headlines), key=len)
        place = _PLACE_OF_A_BETTER_ITEM.get(study.name, _first_place(study, arms, {}))
        return _example(study, arms, place)

    headlines_by_example: dict[tuple[tuple[str, ...], int], list[str]] = {}
    for headline in headlines:
        arms = arms_of(headline)
        place = _first_place(study, arms, headline.only)
        headlines_by_example.setdefault((arms, place), []).append(headline.name)
    paragraphs = []
    for (arms, place), names in headlines_by_example.items():
        title = "Example" if len(headlines_by_example) == 1 else f"Example of `{names[0]}`"
        paragraphs += _example(study, arms, place, title)
    return paragraphs


def tag_of(study: Study, item: Item, name: str) -> str | None:
    """The item's tag, or else its field of that name. None if it has neither."""
    if name in study.tags:
        return render(study.tags[name], study.fields(item, {}), what=f"the tag '{name}'")
    return str(item.fields[name]) if name in item.fields else None


def arms_of(contrast: Contrast) -> tuple[str, ...]:
    return tuple(dict.fromkeys(cell.where["condition"] for cell in contrast.cells))


def _opposed_arms(contrast: Contrast) -> tuple[str, ...]:
    """The first condition, and the first that is set against it, if there is one."""
    first = contrast.cells[0]
    for cell in contrast.cells:
        is_opposed = (cell.weight > 0) != (first.weight > 0)
        if is_opposed and cell.where["condition"] != first.where["condition"]:
            return (first.where["condition"], cell.where["condition"])
    return (first.where["condition"],)


def _first_place(study: Study, arms: Sequence[str], only: dict[str, str]) -> int:
    """That of the first item which has these arms and tags, and is no classic problem."""
    for place, item in enumerate(study.items):
        has_arms = all(study.applies(item, arm) for arm in arms)
        has_tags = all(tag_of(study, item, name) == value for name, value in only.items())
        if has_arms and has_tags and tag_of(study, item, "classic") != "yes":
            return place
    raise ValueError(f"{study.name} has no item to show in {', '.join(arms)}.")


def _example(study: Study, arms: Sequence[str], place: int, title: str = "Example") -> list[str]:
    if study.is_single_turn:
        asked = _prompts(study, arms, place)
        prompts = [next(prompt for prompt in asked if prompt.condition == arm) for arm in arms]
    else:
        # A run lists a turn that two arms share under the first alone, so each arm is run apart.
        prompts = _where_arms_part([_prompts(study, [arm], place) for arm in arms])
    texts = with_differences_in_bold([_text_of(prompt) for prompt in prompts])

    paragraphs = [f"### {title}"]
    if not study.is_single_turn:
        texts = shortened(texts)
        paragraphs.append(_caption(study, len(prompts)))
    for arm, text in zip(arms, texts, strict=True):
        paragraphs += [f"In `{arm}`:", markdown.quotation(text)]
    return paragraphs


def _prompts(study: Study, arms: Sequence[str], place: int) -> list[Prompt]:
    """Those of the item at that place. The items before it are run too, as orders are balanced."""
    small = study.model_copy(update={"items": study.items[: place + 1], "comprehension": ()})
    compared_with = [rubric.beside for rubric in study.rubrics.values() if rubric.beside]
    [preview] = biaslab.show(small, conditions=list(dict.fromkeys([*arms, *compared_with])))
    return [
        prompt
        for prompt in preview.prompts
        if prompt.item == study.items[place].id and prompt.role not in MEASURING_ROLES
    ]


def _where_arms_part(prompts_by_arm: list[list[Prompt]]) -> list[Prompt]:
    """A prompt of each arm, from the first round in which they differ.

    It is that of the round's last member, who has heard the most. With one arm it is the first
    prompt that has the whole conversation before it, since earlier ones only lead up to that.
    """
    if len(prompts_by_arm) == 1:
        return [_first_and_last_message(max(prompts_by_arm[0], key=_n_messages))]
    last_of_rounds = [{_round_of(prompt): prompt for prompt in own} for own in prompts_by_arm]
    for round_name in last_of_rounds[0]:
        prompts = [last[round_name] for last in last_of_rounds if round_name in last]
        if len({_text_of(prompt) for prompt in prompts}) == len(prompts_by_arm):
            return prompts
    raise ValueError(f"No step differs between the arms of {prompts_by_arm[0][0].item}.")


def _n_messages(prompt: Prompt) -> int:
    return len(prompt.messages)


def _first_and_last_message(prompt: Prompt) -> Prompt:
    if len(prompt.messages) <= _LONGEST_CONVERSATION:
        return prompt
    gap = Message(role="user", content=GAP_MARK)
    return replace(prompt, messages=(prompt.messages[0], gap, prompt.messages[-1]))


def _round_of(prompt: Prompt) -> str:
    return prompt.step.removesuffix(f"/{prompt.role}")


def _text_of(prompt: Prompt) -> str:
    paragraphs = [_SPEAKERS.get(message.role, "") + message.content for message in prompt.messages]
    return "\n\n".join(paragraphs)


def _caption(study: Study, n_prompts: int) -> str:
    if n_prompts == 1:
        return "Each headline is measured within one arm. This is one of its prompts."
    caption = "This is the first step at which the arms differ."
    if study.group:
        caption += " Any earlier answer of a model in it was drawn at random."
    return caption
