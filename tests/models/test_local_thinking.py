"""Local models that think. Each is a small GPT-2 that recites a text, at one token to a letter."""

import asyncio

import pytest
import torch

import biaslab
from biaslab.core.sampling import Sampling
from biaslab.models import names
from biaslab.models.local.effort import PLAIN_CHAT, EffortControl
from biaslab.models.local.engine import Ask
from biaslab.models.local.template import Template
from tests.support.scripted import study
from tests.support.tiny import PLAIN_TEMPLATE, letter_tokenizer, reciting_model, save

# Each mode has a word of the same length, so that a reply always starts at the same position.
SWITCH = "{{ 'off' if enable_thinking is false else 'on ' }}" + PLAIN_TEMPLATE
SWITCH_UNLESS_SYSTEM = (
    "{{ 'on ' if thinking and messages[0].role != 'system' else 'off' }}" + PLAIN_TEMPLATE
)
ANY_WORD = "Reasoning: {{ reasoning_effort | default('medium') }}" + PLAIN_TEMPLATE
TWO_LEVELS = (
    "{% set level = reasoning_effort | default('none') %}"
    "{% if level not in ['none', 'high'] %}{{ raise_exception('no such level') }}{% endif %}"
    "{{ level }}" + PLAIN_TEMPLATE
)
SWITCH_AND_LEVELS = (
    "{% if enable_thinking is false %}off"
    "{% elif reasoning_effort == 'low' %}briefly{% else %}{{ 'high' }}{% endif %}" + PLAIN_TEMPLATE
)
CHANNEL_TOKENS = ["<|start|>", "<|channel|>", "<|message|>", "<|end|>"]
CHANNELS = (
    "<|channel|>analysis<|message|>No, or rather...<|end|>"
    "<|start|>assistant<|channel|>final<|message|>Yes"
)


def asked(**sampling):
    return study(conditions={"only": "Well?"}, sampling=sampling)


def reciter(reply, template=SWITCH, edit=None, **tokens):
    tokenizer = letter_tokenizer(template, **tokens)
    [prompt] = biaslab.show(asked())[0].prompts
    chat = [message.model_dump() for message in prompt.messages]
    ids = tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]
    model = reciting_model(tokenizer, reply, len(ids))
    if edit:
        edit(model, tokenizer, len(ids))
    return save(model, tokenizer, "reciter")


def never_stop(model, tokenizer, prompt_length):
    model.lm_head.weight[tokenizer.eos_token_id] = 0
    model.lm_head.weight[tokenizer.eos_token_id, 0] = 100  # which is far below zero elsewhere


def only_turn(results):
    [turn] = results.turns.itertuples()
    return turn


@pytest.mark.parametrize(
    ("reply", "template", "special", "tokens_before_answer"),
    [
        ("<think>No, or rather...</think>\n\nYes", SWITCH, [], 7 + 16 + 8 + 2),
        ("No, or rather...</think>Yes", PLAIN_TEMPLATE + "<think>\n", [], 16 + 8),
        ("[THINK]No, or rather...[/THINK]Yes", PLAIN_TEMPLATE, ["[THINK]", "[/THINK]"], 18),
        (CHANNELS, ANY_WORD, CHANNEL_TOKENS, 6 + 16 + len("analysisassistantfinal")),
    ],
    ids=["tags", "opened by the template", "control tokens", "channels"],
)
def test_thoughts_are_kept_apart_and_use_none_of_the_cap(
    run, reply, template, special, tokens_before_answer
):
    turn = only_turn(run(asked(max_tokens=4), reciter(reply, template, special=special)))
    assert (turn.reply, turn.reasoning) == ("Yes", "No, or rather...")
    assert (turn.finish, turn.status, turn.value) == ("stop", "answered", "yes")
    assert turn.details["reasoning_tokens"] == tokens_before_answer
    assert turn.output_tokens == tokens_before_answer + len("Yes") + 1


def test_the_tags_around_an_answer_are_no_part_of_it(run):
    model = reciter("<think>No.</think><response>Yes</response>")
    turn = only_turn(run(asked(), model))
    assert (turn.reply, turn.value) == ("Yes", "yes")
    assert turn.details["reasoning_tokens"] == len("<think>No.</think><response>")


def test_a_final_channel_alone_has_no_thoughts(run):
    model = reciter("<|channel|>final<|message|>Yes", ANY_WORD, special=CHANNEL_TOKENS)
    turn = only_turn(run(asked(max_tokens=4), model))
    assert (turn.reply, turn.reasoning, turn.details["reasoning_tokens"]) == ("Yes", "", 0)


def test_the_cap_still_cuts_the_answer(run):
    turn = only_turn(run(asked(max_tokens=5), reciter("<think>Hm.</think> Perhaps so")))
    assert (turn.reply, turn.finish, turn.status) == ("Perha", "length", "truncated")


@pytest.mark.parametrize("reply", ["Perhaps so", "<thing>"])
def test_an_answer_without_thoughts_gets_none_of_their_room(run, reply):
    turn = only_turn(run(asked(max_tokens=3), reciter(reply)))
    assert (turn.reply, turn.finish, turn.output_tokens) == (reply[:3], "length", 3)


def test_thoughts_that_fill_their_room_are_cut_off_and_never_read(run):
    model = reciter("<think>Yes, yes, yes, yes</think>No")
    turn = only_turn(run(asked(max_tokens=30, reasoning_tokens=10), model))
    assert (turn.reply, turn.reasoning, turn.finish) == ("", "Yes", "length")
    assert (turn.status, turn.details["reasoning_tokens"]) == ("truncated", 10)


def test_thoughts_and_answer_share_what_is_left_of_the_models_window(run):
    turn = only_turn(run(asked(max_tokens=190), reciter(f"<think>{'Hm' * 70}</think>Yes")))
    assert (turn.reply, turn.finish) == ("Yes", "stop")
    endless = reciter("Hm", PLAIN_TEMPLATE + "<think>", edit=never_stop)
    turn = only_turn(run(asked(), endless, db="endless.db"))
    assert (turn.finish, turn.input_tokens + turn.output_tokens) == ("length", 256)


def test_thoughts_can_outgrow_the_pool_of_keys_and_values(run):
    thoughts = "Hm" * 70
    source = reciter(f"<think>{thoughts}</think>Yes").removeprefix("hf:")
    model = biaslab.LocalChatModel(source=source, batch_tokens=8)
    turn = only_turn(run(asked(max_tokens=4), model))
    assert (turn.reasoning, turn.reply) == (thoughts, "Yes")


def test_probabilities_are_those_of_the_answers_first_token(run):
    before_answer = "<think>Hm</think>\n"
    chances = {}

    def add_a_rival(model, tokenizer, prompt_length):
        place = prompt_length - 1 + len(before_answer)
        yes, no = tokenizer.convert_tokens_to_ids(["Yes", "No"])
        model.lm_head.weight[no, place] = 2.95
        logits = model(torch.zeros(1, place + 1, dtype=torch.long)).logits[0, -1]
        chances["yes"] = float(logits[[yes, no]].softmax(-1)[0])

    model = reciter(before_answer + "Yes", edit=add_a_rival, added=["Yes", "No"])
    observations = run(asked(), model, set={"probabilities": True}).observations
    [yes] = observations.query("option == 'yes'").value
    assert 0.55 < chances["yes"] < 0.9
    assert yes == pytest.approx(chances["yes"], abs=1e-4)


def test_thoughts_with_no_answer_give_no_probabilities(run):
    model = reciter("Yes, hm", PLAIN_TEMPLATE + "<think>", added=["Yes"])
    turn = only_turn(run(asked(reasoning_tokens=3), model, set={"probabilities": True}))
    assert turn.details["first_tokens"] == []


@pytest.mark.parametrize(
    ("template", "effort", "variables", "is_left_out"),
    [
        (SWITCH, None, {}, False),
        (SWITCH, "none", {"enable_thinking": False}, False),
        (SWITCH, "low", {"enable_thinking": True}, False),
        (SWITCH_UNLESS_SYSTEM, "high", {"thinking": True}, False),
        (ANY_WORD, "low", {"reasoning_effort": "low"}, False),
        (ANY_WORD, "none", {}, True),
        (ANY_WORD, "max", {}, True),
        (TWO_LEVELS, "none", {"reasoning_effort": "none"}, False),
        (TWO_LEVELS, "low", {}, True),
        (SWITCH_AND_LEVELS, "none", {"enable_thinking": False}, False),
        (SWITCH_AND_LEVELS, "low", {"enable_thinking": True, "reasoning_effort": "low"}, False),
        (SWITCH_AND_LEVELS, "medium", {"enable_thinking": True}, True),
        (PLAIN_TEMPLATE, "high", {}, True),
    ],
)
def test_an_effort_becomes_the_templates_own_variables(template, effort, variables, is_left_out):
    control = EffortControl(Template("tiny", letter_tokenizer(template)))
    assert control.setting(PLAIN_CHAT, effort) == (variables, is_left_out)


def test_the_effort_can_be_a_factor_and_each_turn_records_its_switch(run):
    model = reciter("Yes")
    turns = run(asked(), model, set={"sampling.reasoning_effort": ["none", "high"]}).turns
    sent = {turn.sent["reasoning_effort"]: turn.sent for turn in turns.itertuples()}
    for effort, word, is_on in (("none", "off", False), ("high", "on ", True)):
        assert sent[effort]["chat_template_kwargs"] == {"enable_thinking": is_on}
        assert letter_tokenizer().decode(sent[effort]["prompt_ids"]).startswith(word)
    assert "reasoning_tokens" not in sent["none"] and sent["high"]["reasoning_tokens"] > 0


def test_an_effort_that_cannot_be_applied_is_left_out_and_recorded(run):
    results = run(asked(reasoning_effort="high"), reciter("Yes", PLAIN_TEMPLATE))
    assert sum("reasoning_effort" in note for note in results.notes) == 1
    turn = only_turn(results)
    assert turn.details["not_sent"] == ["reasoning_effort"]
    assert {"reasoning_effort", "chat_template_kwargs"}.isdisjoint(turn.sent)


@pytest.mark.parametrize(
    ("template", "efforts", "system", "message"),
    [
        (SWITCH, ["low", "high"], "", "cannot tell 'low' from 'high'.*effort=none,high"),
        (ANY_WORD, ["none", "high"], "", "cannot apply 'none'.*effort=low,medium,high"),
        (PLAIN_TEMPLATE, ["none", "high"], "", "Use a model whose template has a switch"),
        (SWITCH_UNLESS_SYSTEM, ["none", "high"], "Be brief.", "if there is no system prompt"),
    ],
)
def test_a_factor_that_the_template_cannot_tell_apart_is_refused_before_anything_is_stored(
    run, tmp_path, template, efforts, system, message
):
    changes = {"sampling.reasoning_effort": efforts, "prompts.system": system}
    with pytest.raises(biaslab.InputError, match=message):
        run(asked(), reciter("Yes", template), set=changes)
    assert not (tmp_path / "biaslab.db").exists()


def test_each_conversation_is_checked_too():
    source = reciter("Yes", SWITCH_UNLESS_SYSTEM).removeprefix("hf:")
    chat = [{"role": "system", "content": "You are a nurse."}, *PLAIN_CHAT]
    ask = Ask(chat, Sampling(reasoning_effort="high"), seeds=[0], effort_levels=("none", "high"))
    with pytest.raises(biaslab.InputError, match="no system prompt"):
        biaslab.LocalChatModel(source=source).submit(ask).result()


@pytest.mark.parametrize(
    ("template", "settings", "cap"),
    [
        (PLAIN_TEMPLATE, {}, 32),
        (PLAIN_TEMPLATE, {"reasoning_tokens": 100}, 132),
        (SWITCH, {}, 32 + 8192),
        (SWITCH, {"reasoning_effort": "none"}, 32),
        (SWITCH, {"reasoning_effort": "low"}, 32 + 4096),
        (ANY_WORD, {"reasoning_effort": "none"}, 32 + 8192),
    ],
)
def test_a_budget_reserves_room_only_for_a_model_that_may_think(template, settings, cap):
    respondent = names.respondent(reciter("Yes", template))
    assert respondent.output_cap(Sampling(max_tokens=32, **settings)) == cap


def test_as_a_langchain_model_it_gives_its_thoughts_apart():
    tokenizer = letter_tokenizer(SWITCH)
    save(reciting_model(tokenizer, "<think>Hm</think>Yes", len("on Well?:")), tokenizer, "reciter")
    model = biaslab.LocalChatModel(source="reciter")
    for reply in (model.invoke("Well?"), asyncio.run(model.ainvoke("Well?"))):
        assert (reply.text, reply.additional_kwargs) == ("Yes", {"reasoning_content": "Hm"})
        assert reply.usage_metadata["output_token_details"] == {"reasoning": 17}
    # LangChain reads these through `_llm_type` and `_identifying_params`.
    assert model.asdict() == {"_type": "biaslab-local", "model": "reciter", "dtype": None}


def test_attention_says_that_it_is_measured_before_the_thoughts(run):
    run(asked(), reciter("<think>Hm</think>Yes"))
    [note] = biaslab.attention(progress=False).notes
    assert "thought before it answered" in note
