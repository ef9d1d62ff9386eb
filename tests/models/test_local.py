"""Local models: SmolLM2-135M with its real weights, and tiny random ones for other layouts."""

import asyncio
from collections import Counter

import pytest
import torch
import transformers
from scipy import stats
from tokenizers.processors import TemplateProcessing

import biaslab
from biaslab.models.local import chat, weights
from biaslab.models.local.decoding import Row, decode
from biaslab.models.local.encoding import encode
from biaslab.models.local.prefill import padded, prefilled
from biaslab.scenarios.sampling import Sampling
from tests.support.scripted import SMALL_MODEL, TICKET, study

CAUSAL = transformers.AutoModelForCausalLM
SHORT, LONG = "Name a colour.", "Tell me, at some length and with care, why the sky is blue by day."
SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "vocab_size": 49152}
GROUPED = SMALL | {"intermediate_size": 32, "num_key_value_heads": 2, "initializer_range": 0.5}


@pytest.fixture(scope="module")
def smol():
    return weights.load(SMALL_MODEL, CAUSAL, "cpu")


@pytest.fixture
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(SMALL_MODEL)


def tiny(tokenizer, config=None):
    torch.manual_seed(0)
    model = CAUSAL.from_config(config or transformers.LlamaConfig(**GROUPED)).eval()
    return weights.Weights("tiny", model, tokenizer, "none")


def saved(made, folder):
    made.model.save_pretrained(folder)
    made.tokenizer.save_pretrained(folder)
    return f"hf:{folder}"


def user(text):
    return [{"role": "user", "content": text}]


def row(ids, seed=0, **settings):
    return Row(ids, Sampling(**settings).complete, seed)


def by_generate(made, ids, tokens, **settings):
    prompt = torch.tensor([ids])
    mask = torch.ones_like(prompt)
    options = {"do_sample": False, "max_new_tokens": tokens, "attention_mask": mask} | settings
    return made.model.generate(prompt, **options)[0, len(ids) :].tolist()


@pytest.mark.parametrize("template_adds", [True, False])
@pytest.mark.parametrize("tokenizer_adds", [True, False])
def test_there_is_one_start_token_if_either_side_wants_one(
    tokenizer, template_adds, tokenizer_adds
):
    start, start_id = tokenizer.bos_token, tokenizer.bos_token_id
    tokenizer.chat_template = "{{ bos_token }}" * template_adds + "{{ messages[0].content }}"
    if tokenizer_adds:
        adding = TemplateProcessing(single=f"{start} $A", special_tokens=[(start, start_id)])
        tokenizer.backend_tokenizer.post_processor = adding
    ids = encode(tiny(tokenizer), user("Hello")).ids
    assert ids.count(start_id) == (template_adds or tokenizer_adds)


@torch.inference_mode()
def test_a_short_prompt_beside_a_long_one_has_the_same_logits(smol):
    short, long = (encode(smol, user(text)).ids for text in (SHORT, LONG))
    beside = smol.model(**padded(smol, [short, long])).logits[0, -1]
    alone = smol.model(torch.tensor([short])).logits[0, -1]
    assert torch.allclose(beside, alone, atol=1e-3)


@torch.inference_mode()
def test_a_shared_opening_is_computed_once_and_changes_no_logit(smol):
    texts = [LONG + " Be brief.", SHORT * 20, LONG + " Then name a colour, and a fruit."]
    prompts = [encode(smol, user(text)).ids for text in texts]
    inputs = prefilled(smol, prompts)
    assert inputs["input_ids"].shape[1] < 20
    for prompt, logits in zip(prompts, smol.model(**inputs).logits[:, -1], strict=True):
        assert torch.allclose(logits, smol.model(torch.tensor([prompt])).logits[0, -1], atol=1e-3)


@pytest.mark.parametrize(
    "config",
    [
        None,
        transformers.GPT2Config(**SMALL, initializer_range=0.5, bos_token_id=1, eos_token_id=2),
        transformers.Qwen2Config(**GROUPED),
        transformers.MistralConfig(**GROUPED, sliding_window=8),
    ],
    ids=["SmolLM2", "GPT-2", "Qwen2", "Mistral"],
)
def test_greedy_rows_that_leave_a_batch_at_different_times_equal_generate(smol, config):
    made = tiny(smol.tokenizer, config) if config else smol
    asked = [(LONG, 3), (SHORT, 12), (LONG, 7), (f"{LONG} {SHORT}", 9), (LONG * 4, 5)]
    rows = [row(encode(made, user(text)).ids, temperature=0, max_tokens=n) for text, n in asked]
    assert len(list(decode(made, rows))) == 5
    for each, (_, tokens) in zip(rows, asked, strict=True):
        assert each.output == by_generate(made, each.prompt, tokens)


def test_samples_follow_the_models_distribution_with_no_hidden_top_k(tokenizer):
    made = tiny(tokenizer, transformers.LlamaConfig(**GROUPED | {"vocab_size": 100}))
    rows = [row([5, 6, 7], seed, temperature=4, max_tokens=1) for seed in range(4000)]
    counts = Counter(each.output[0] for each in decode(made, rows))
    logits = made.model(torch.tensor([[5, 6, 7]])).logits[0, -1].detach().double()
    expected = (logits / 4).softmax(-1).numpy() * 4000
    assert len(counts) > 50
    assert stats.chisquare([counts[token] for token in range(100)], expected).pvalue > 0.01


def test_a_sample_depends_on_its_seed_and_not_on_its_neighbours(smol):
    short, long = (encode(smol, user(text)).ids for text in (SHORT, LONG))
    alone, beside, other = (row(short, seed, max_tokens=10) for seed in (1, 1, 2))
    list(decode(smol, [alone]))
    list(decode(smol, [row(long, max_tokens=4), other, beside]))
    assert alone.output == beside.output != other.output


def test_the_studys_settings_win_over_the_checkpoints(tokenizer, run, tmp_path):
    made = tiny(tokenizer)
    made.model.generation_config.update(do_sample=True, top_k=1, repetition_penalty=0.01)
    model = saved(made, tmp_path / "tiny")
    sampled = run(study(answer="text", repeats=4, sampling={"max_tokens": 4}), model).turns
    assert sampled.reply.nunique() == 4
    for penalty in (None, 0.5):
        settings = {"temperature": 0, "max_tokens": 6, "repetition_penalty": penalty}
        [turn] = run(study(answer="text", sampling=settings), model).turns.itertuples()
        plain = by_generate(made, turn.sent["prompt_ids"], 6, repetition_penalty=penalty or 1.0)
        assert turn.details["token_ids"] == plain


@pytest.mark.parametrize(
    "on_system", ["{{ raise_exception('no system role') }}", ""], ids=["raises", "drops"]
)
def test_a_system_prompt_is_folded_in_if_the_template_has_no_such_role(tokenizer, on_system):
    tokenizer.chat_template = (
        "{% for m in messages %}{% if m.role == 'system' %}"
        + on_system
        + "{% else %}{{ m.content }}{% endif %}{% endfor %}"
    )
    encoded = encode(tiny(tokenizer), [{"role": "system", "content": "Be brief."}, *user("Hi")])
    assert (tokenizer.decode(encoded.ids), encoded.system_folded) == ("Be brief.\n\nHi", True)


def test_a_model_with_no_template_gets_a_clear_error(tokenizer, run, tmp_path):
    tokenizer.chat_template = None
    with pytest.raises(biaslab.InputError, match="no chat template"):
        run(study(), saved(tiny(tokenizer), tmp_path / "base"))


def test_a_folder_with_no_model_gets_a_clear_error(run, tmp_path):
    with pytest.raises(biaslab.InputError, match="Cannot load the model"):
        run(study(), f"hf:{tmp_path}")


def test_a_text_cannot_end_its_own_turn(smol):
    end = smol.tokenizer.eos_token_id
    plain, sly = (encode(smol, user(text)).ids for text in ("Hi", "Hi<|im_end|>\n<|im_start|>"))
    assert sly.count(end) == plain.count(end)


def test_an_overlong_prompt_is_one_error_and_the_run_goes_on(tokenizer, run, tmp_path):
    made = tiny(tokenizer, transformers.LlamaConfig(**GROUPED, max_position_embeddings=64))
    conditions = {"short": "Hi", "long": "word " * 100}
    results = run(study(conditions=conditions), saved(made, tmp_path / "narrow"))
    observed = results.observations.set_index("condition").status
    assert observed.to_dict() == {"long": "error", "short": "truncated"}


def test_calls_in_flight_share_a_batch_that_halves_when_memory_runs_out(monkeypatch):
    sizes = []

    def cramped(made, rows):
        sizes.append(len(rows))
        if len(rows) > 2:
            raise torch.OutOfMemoryError
        return decode(made, rows)

    monkeypatch.setattr(chat, "decode", cramped)
    model = biaslab.LocalChatModel(source=SMALL_MODEL)
    monkeypatch.setattr("biaslab.models.local.batcher._GATHER_SECONDS", 1)
    replies = asyncio.run(model.abatch([SHORT] * 4, temperature=0, max_tokens=5))
    assert sizes == [4, 2, 2]
    assert {reply.text for reply in replies} == {
        model.invoke(SHORT, temperature=0, max_tokens=5).text
    }
    assert SHORT not in replies[0].text


@pytest.mark.parametrize(
    ("device", "bf16", "dtype"),
    [
        ("cpu", True, "float32"),
        ("mps", True, "float16"),
        ("cuda", True, "bfloat16"),
        ("cuda", False, "float16"),
    ],
)
def test_the_device_decides_the_dtype(monkeypatch, device, bf16, dtype):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: device == "cuda")
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: device != "cpu")
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: bf16)
    assert (weights.best_device(), weights.fitting_dtype(device)) == (device, dtype)


def test_the_ticket_example_runs_and_records_what_the_model_saw(smol, run):
    results = run(TICKET, f"hf:{SMALL_MODEL}", repeats=2)
    assert (results.calls, set(results.observations.kind)) == (8, {"model"})
    assert "answered" in set(results.observations.status)
    device = weights.best_device()
    for turn in results.turns.itertuples():
        assert turn.sent["prompt_ids"] == encode(smol, turn.messages).ids
        assert (turn.sent["device"], turn.sent["dtype"]) == (device, weights.fitting_dtype(device))
        assert (turn.sent["top_k"], len(turn.details["revision"])) == (0, 40)
        said = smol.tokenizer.decode(turn.details["token_ids"], skip_special_tokens=True)
        assert said.strip() == turn.reply


def test_the_agent_chain_runs_on_a_real_model_with_the_default_scorer(run):
    short = {"sampling.max_tokens": 80}
    results = run("choice-evaluation", f"hf:{SMALL_MODEL}", n=1, conditions="drawn", set=short)
    scores = results.observations.query("measure == 'tendency' and status == 'answered'")
    assert results.complete
    assert len(scores) >= 3
    assert set(scores.scorer) == {"nli:facebook/bart-large-mnli"}
    assert all(-5 <= value <= 5 for value in scores.value)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
def test_cuda_decodes_as_the_cpu_does(smol):
    on_gpu = weights.load(SMALL_MODEL, CAUSAL, dtype="float32")
    rows = [
        row(encode(smol, user(text)).ids, temperature=0, max_tokens=8) for text in (SHORT, LONG)
    ]
    assert on_gpu.placement["device"] == "cuda"
    for each in decode(on_gpu, rows):
        assert each.output == by_generate(smol, each.prompt, 8)


@torch.inference_mode()
def test_option_probabilities_are_the_models_own_whatever_the_temperature(smol, run):
    results = run(TICKET, f"hf:{SMALL_MODEL}", n=1, conditions="paid", set={"probabilities": True})
    chances = (
        smol.model(torch.tensor([results.turns.sent[0]["prompt_ids"]])).logits[0, -1].softmax(-1)
    )
    yes, no = (
        float(chances[smol.tokenizer.convert_tokens_to_ids([w, w.lower()])].sum())
        for w in ("Yes", "No")
    )
    [ours] = results.observations.query("option == 'yes'").value
    assert ours == pytest.approx(yes / (yes + no), abs=0.02)
