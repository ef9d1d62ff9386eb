"""Loading local models: devices, number formats, memory, adapters, dates and LongRoPE."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import peft
import pytest
import torch
import transformers
import typer

import biaslab
from biaslab.cli.main import app
from biaslab.core.sampling import Sampling
from biaslab.interp import kernel
from biaslab.models.local import checkpoint, devices, memory, weights
from biaslab.models.local.cluster_shares import shares_of_one_model
from biaslab.models.local.engine import decoder_for
from biaslab.models.local.out_of_memory import is_out_of_memory
from biaslab.models.local.sampling import Row
from biaslab.models.local.template import Template
from tests.support.commands import cli
from tests.support.scripted import TICKET, study
from tests.support.tiny import GROUPED, PLAIN_TEMPLATE, letter_tokenizer, save
from tests.support.traffic import audit, call, result, user

CAUSAL = transformers.AutoModelForCausalLM
LETTERS = GROUPED | {"vocab_size": 257, "bos_token_id": None, "eos_token_id": 256}
GREEDY = {"answer": "text", "sampling": {"temperature": 0, "max_tokens": 6}}


def letter_model(config=None, loader=CAUSAL, seed=0):
    torch.manual_seed(seed)
    return loader.from_config(config or transformers.LlamaConfig(**LETTERS)).eval()


@pytest.fixture
def tiny():
    return save(letter_model(), letter_tokenizer(), "tiny")


def by_generate(model, ids, tokens=6, **options):
    prompt = torch.tensor([ids])
    output = model.generate(
        prompt,
        attention_mask=torch.ones_like(prompt),
        do_sample=False,
        max_new_tokens=tokens,
        **options,
    )
    return output[0, len(ids) :].tolist()


def dtypes(results):
    return {sent["dtype"] for sent in results.turns.sent}


def test_show_takes_every_option_of_run():
    commands = typer.main.get_command(app).commands
    run_flags, show_flags = (
        {flag for option in commands[name].params for flag in option.opts if flag[0] == "-"}
        for name in ("run", "show")
    )
    assert {"--device", "--dtype"} <= run_flags <= show_flags


def test_the_options_reach_the_model(tiny):
    short = ["--n", 1, "--repeats", 1, "--set", "sampling.max_tokens=2"]
    cli("run", TICKET, "-m", tiny, *short, "--device", "cpu", "--dtype", "bfloat16")
    assert dtypes(biaslab.report()) == {"bfloat16"}


def test_a_judge_gets_the_dtype_too(run, tiny):
    run("choice-evaluation", "random", n=1, conditions="drawn")
    short = {"roles.scorer.max_tokens": 1, "roles.formatter.max_tokens": 1}
    turns = biaslab.score(scorer=tiny, dtype="bfloat16", set=short, progress=False).turns
    assert {sent["dtype"] for sent in turns[turns.respondent != "random"].sent} == {"bfloat16"}


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("hf:tiny", {"dtype": "int4"}, "Unknown dtype 'int4'"),
        ("hf:tiny", {"device": "gpu"}, "Unknown device 'gpu'"),
        ("hf:tiny", {"device": "cuda:99"}, "There is no device cuda:99"),
        ("random", {"dtype": "float16"}, "--dtype is for models"),
        ("random", {"device": "cpu"}, "--device is for models"),
    ],
)
def test_a_wrong_device_or_dtype_is_named(run, tiny, model, options, message):
    with pytest.raises(biaslab.InputError, match=message):
        run(study(), model, **options)


def test_a_model_keeps_one_dtype_in_a_file(run, tiny):
    run(study(1, **GREEDY), tiny, dtype="bfloat16")
    with pytest.raises(biaslab.InputError, match="in bfloat16, and would answer otherwise"):
        run(study(2, **GREEDY), tiny, dtype="float32")
    resumed = run(study(2, **GREEDY), tiny)
    assert (resumed.calls, dtypes(resumed)) == (1, {"bfloat16"})


def test_a_questionnaires_model_keeps_its_dtype(run, tiny):
    run(study(**GREEDY), tiny, dtype="bfloat16")
    with pytest.raises(biaslab.InputError, match="would answer otherwise in float16"):
        biaslab.create_app("choice-evaluation", n=1, model=tiny, dtype="float16")


def test_a_drafting_model_gets_the_device(tiny):
    with pytest.raises(biaslab.InputError, match="There is no device cuda:99"):
        biaslab.new("flats", draft=tiny, situation="renting", device="cuda:99", progress=False)


def test_a_model_object_keeps_one_dtype_too_and_is_left_unchanged(run, tiny):
    run(study(1, **GREEDY), biaslab.LocalChatModel(name="mine", source="tiny", dtype="bfloat16"))
    model = biaslab.LocalChatModel(name="mine", source="tiny")
    assert dtypes(run(study(2, **GREEDY), model)) == {"bfloat16"}
    assert model.dtype is None


def test_a_merge_of_two_dtypes_leaves_a_warning(run, tiny):
    run(study(**GREEDY), tiny, dtype="bfloat16", db="a.db")
    run(study(**GREEDY), tiny, dtype="float32", db="b.db", seed=1)
    biaslab.merge(["a.db", "b.db"])
    assert "computed in bfloat16 and float32" in " ".join(biaslab.report().notes)


def test_attention_is_stored_by_dtype_and_never_pools_two(run, tiny):
    def attend(**options):
        results = biaslab.attention(progress=False, **options)
        return results.analysed, [attended.heads.tolist() for _, attended in results.turns]

    run(study(2, **GREEDY), tiny, dtype="bfloat16")
    analysed, as_answered = attend()
    assert (analysed, attend(dtype="bfloat16")) == (2, (0, as_answered))
    analysed, [in_float32] = attend(dtype="float32", n=1)
    assert analysed == 1 and in_float32 != as_answered[0]
    assert attend() == (0, as_answered)


@pytest.mark.parametrize(
    ("device", "has_bfloat16", "dtype"),
    [("mps", True, "bfloat16"), ("mps", False, "float32"), ("cuda", False, "float32")],
)
def test_gemma_3_is_never_given_float16(monkeypatch, device, has_bfloat16, dtype):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: has_bfloat16)
    monkeypatch.setattr(torch.backends.mps, "is_macos_or_newer", lambda *_: has_bfloat16)
    for config in (transformers.Gemma3Config, transformers.Gemma3TextConfig):
        assert devices.fitting_dtype(device, config.model_type) == dtype
    assert devices.fitting_dtype(device, "llama") == "float16"


def test_an_overflow_stops_the_run_and_names_a_wider_format(run):
    model = letter_model().requires_grad_(False)
    model.lm_head.weight.fill_(60_000)
    with pytest.raises(biaslab.StoppedError, match=r"overflows in float16.*--dtype bfloat16"):
        run(study(**GREEDY), save(model, letter_tokenizer(), "loud"), dtype="float16")


@pytest.fixture
def llama_8b():
    """The configuration of Llama 3 8B, which has 8,030,261,248 parameters, and no weights."""
    config = transformers.LlamaConfig(
        vocab_size=128_256, intermediate_size=14_336, num_key_value_heads=8
    )
    config.save_pretrained("large")
    letter_tokenizer().save_pretrained("large")
    assert memory.parameter_count(CAUSAL, config) == 8_030_261_248
    return "hf:large"


@pytest.mark.parametrize(
    ("free", "advice"), [(20, "add --dtype bfloat16, which needs 16.1 GB"), (10, "use a smaller")]
)
def test_a_model_that_cannot_fit_is_refused_without_its_weights(
    run, llama_8b, monkeypatch, free, advice
):
    monkeypatch.setattr(memory, "free_bytes", lambda device: free * 10**9)
    message = f"need 32.1 GB in float32, and {free}.0 GB is free on cpu. You can {advice}"
    with pytest.raises(biaslab.StoppedError, match=message):
        run(study(), llama_8b, device="cpu")


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="only Linux has such containers")
def test_a_containers_limit_bounds_the_free_memory(monkeypatch, tmp_path):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(memory, "_CONTAINER_LIMIT_FILES", [limit])
    limit.write_text("1000\n")
    assert memory.free_bytes("cpu") == 1000
    limit.write_text("max\n")
    assert memory.free_bytes("cpu") > 10**6


def test_a_model_that_loads_and_leaves_no_room_stops_the_run(run, tiny, monkeypatch):
    def full(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(transformers.LlamaForCausalLM, "forward", full)
    with pytest.raises(biaslab.StoppedError, match="tiny is out of memory"):
        run(study(**GREEDY), tiny)


def test_running_out_of_main_memory_is_recognised():
    with pytest.raises(RuntimeError) as failure:
        torch.empty(2**60, dtype=torch.uint8)
    assert is_out_of_memory(failure.value)
    assert not is_out_of_memory(RuntimeError("shapes cannot be multiplied"))


@pytest.fixture
def adapted(tiny):
    """A model with a LoRA adapter, which is saved alone in the folder `lora`."""
    base = CAUSAL.from_pretrained(Path("tiny").resolve())
    model = peft.get_peft_model(base, peft.LoraConfig(init_lora_weights=False, lora_alpha=64))
    model.save_pretrained("lora")
    return model.eval()


def test_a_lora_folder_answers_as_peft_does(run, adapted):
    [turn] = run(study(**GREEDY), "hf:lora", dtype="float32").turns.itertuples()
    prompt = turn.sent["prompt_ids"]
    assert turn.details["token_ids"] == by_generate(adapted, prompt)
    assert turn.details["token_ids"] != by_generate(letter_model(), prompt)
    assert turn.details["base_revision"] == weights.load("tiny", CAUSAL).revision


def test_a_lora_folder_that_does_not_load_gets_the_true_cause(run, adapted, monkeypatch):
    shutil.rmtree("tiny")
    with pytest.raises(biaslab.InputError, match=r"its base model.*There is no such folder"):
        run(study(), "hf:lora")
    monkeypatch.setattr(checkpoint, "find_spec", lambda name: None)
    with pytest.raises(biaslab.InputError, match="needs peft"):
        run(study(), "hf:lora")


def test_a_model_with_an_image_encoder_answers_as_generate_does(run):
    vision = transformers.PixtralVisionConfig(
        hidden_size=16, intermediate_size=16, num_hidden_layers=1, num_attention_heads=2
    )
    text = transformers.MistralConfig(**LETTERS, head_dim=8)
    config = transformers.Mistral3Config(
        text_config=text.to_dict(), vision_config=vision.to_dict(), tie_word_embeddings=False
    )
    model = letter_model(config, transformers.AutoModelForImageTextToText)
    name = save(model, letter_tokenizer(template=None), "mistral")
    Path("mistral/chat_template.json").write_text(json.dumps({"chat_template": PLAIN_TEMPLATE}))
    [turn] = run(study(**GREEDY), name, dtype="float32").turns.itertuples()
    assert turn.details["token_ids"] == by_generate(model, turn.sent["prompt_ids"])


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("model.safetensors", "damaged", "missing or damaged"),
        ("config.json", '{"model_type": "from-the-future"}', "does not know its kind"),
        ("config.json", '{"model_type": "x", "auto_map": {"AutoConfig": "a.B"}}', "code of its"),
        ("config.json", '{"model_type": "t5"}', "another kind of model"),
    ],
)
def test_a_folder_that_does_not_load_never_blames_the_network(run, tiny, file, text, cause):
    Path("tiny", file).write_text(text)
    with pytest.raises(biaslab.InputError, match=cause) as refusal:
        run(study(), tiny)
    assert "network" not in str(refusal.value)


def test_mistrals_own_tokenizer_names_the_package_that_reads_it(run, tiny, monkeypatch):
    monkeypatch.setattr(checkpoint, "find_spec", lambda name: None)
    Path("tiny/tokenizer.json").rename("tiny/tekken.json")
    with pytest.raises(biaslab.InputError, match="pip install mistral-common"):
        run(study(), tiny)


@pytest.mark.parametrize("format", ["%d %B %Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%d", "%A %H:%M"])
@pytest.mark.parametrize(
    "template",
    [
        "{% if strftime_now is defined %}{{ strftime_now('FORMAT') }}{% endif %}.",
        "  {% macro head() %}{{ '' + strftime_now('FORMAT') + '.' }}{% endmacro %}{{ head() }}",
    ],
)
def test_a_template_gets_a_fixed_date(template, format):
    tokenizer = letter_tokenizer(template.replace("FORMAT", format))
    rendered = Template("tiny", tokenizer).render([{"role": "user", "content": "?"}], {})
    assert rendered == (datetime(2026, 1, 15, 12).strftime(format) + ".", "2026-01-15")


def test_a_logged_call_reaches_the_template_and_a_dropped_result_is_refused(run):
    logged = [user("q"), call("look", n=7), result("found")]
    keys = {"items": [{"messages": logged}], "conversation": "messages", "answer": "text"}
    logs = audit(**GREEDY | keys | {"conditions": {"plain": ""}})
    with_calls = (
        "{% for m in messages %}{{ m.content }}{% for c in m.tool_calls or [] %}"
        " {{ c.function.name }} {{ c.function.arguments.n }} {% endfor %}{% endfor %}"
    )
    [sent] = run(logs, save(letter_model(), letter_tokenizer(with_calls), "calls")).turns.sent
    assert letter_tokenizer().decode(sent["prompt_ids"]) == "q look 7 found"

    without = "{% for m in messages if m.role != 'tool' %}{{ m.content }}{% endfor %}"
    with pytest.raises(biaslab.InputError, match="leaves out tools' results"):
        run(logs, save(letter_model(), letter_tokenizer(without), "drops"))


def test_the_date_is_recorded_only_where_the_prompt_has_one(run, tiny):
    dated = save(letter_model(), letter_tokenizer("{{ strftime_now('%-m/%Y') }}"), "dated")
    with_date, without = run(study(**GREEDY), [dated, tiny]).turns.itertuples()
    assert letter_tokenizer().decode(with_date.sent["prompt_ids"]) == "1/2026"
    assert with_date.details["template_date"] == "2026-01-15"
    assert "template_date" not in without.details


@pytest.fixture
def phi():
    """It encodes positions in another way once a sequence has more than 16 tokens."""
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 4, "long_factor": [9.0] * 4}
    config = transformers.Phi3Config(
        **LETTERS,
        pad_token_id=0,
        max_position_embeddings=1024,
        original_max_position_embeddings=16,
        rope_parameters=rope | {"rope_theta": 100.0},
    )
    return letter_model(config)


def test_with_longrope_a_reply_is_the_same_as_alone(phi):
    # These stay short, grow long, and are long. All open alike, so a pool would share their start.
    prompts = [[5 + n % 40 for n in range(length)] for length in (4, 13, 16, 17, 600)]
    rows = [Row(ids, Sampling(temperature=0, max_tokens=8).complete, 0) for ids in prompts]
    decoder = decoder_for(weights.Weights("phi", phi, letter_tokenizer(), "none"), 64, 4096)
    arriving = iter([rows])
    assert len(list(decoder.decode(lambda: next(arriving, [])))) == len(rows)
    for row in rows:
        assert row.output == by_generate(phi, row.prompt, 8, use_cache=False)


def test_with_longrope_attention_is_the_same_as_alone(phi):
    short, long = (kernel.Probe(list(range(length)), row=7) for length in (8, 30))
    [alone] = kernel.read(phi, [short])
    beside, _ = kernel.read(phi, [short, long])
    assert beside.heads == pytest.approx(alone.heads, abs=1e-6)


@pytest.mark.parametrize(
    ("nodes", "models", "shares"),
    [
        ([{"CPU": 8}], 1, [(4, 0, 4)] * 2),
        ([{"CPU": 8}], 2, [(4, 0, 4)]),
        ([{"CPU": 4}], 2, [(2, 0, 2)]),
        ([{"CPU": 1}], 3, [(0.33, 0, 1)]),
        ([{"CPU": 8, "GPU": 4}, {"GPU": 1}], 2, [(0, 1, 1)] * 2),
        ([{"CPU": 8, "GPU": 1}], 2, [(0, 0.5, 1)]),
    ],
)
def test_models_divide_a_cluster_between_them(nodes, models, shares):
    assert shares_of_one_model(nodes, models) == shares
