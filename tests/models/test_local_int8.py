"""Local models in 8 bits: how near they stay to float32, their own name, and what is refused."""

import os
import zipfile
from pathlib import Path
from types import SimpleNamespace

import peft
import pytest
import torch
import transformers

import biaslab
from biaslab.models import names
from biaslab.models.local import devices, eight_bits, steering
from biaslab.models.unasked_reasoning import may_reason
from tests.support.commands import cli
from tests.support.scripted import SMALL_MODEL, TICKET, study
from tests.support.tiny import GROUPED, letter_tokenizer, save, tiny_model

CAUSAL = transformers.AutoModelForCausalLM
SHORT = {"answer": "text", "sampling": {"max_tokens": 4}}
needs_vnni = pytest.mark.skipif(
    not (eight_bits.is_x86() and eight_bits._sums_are_exact()), reason="no VNNI instructions"
)


@pytest.fixture
def tiny():
    torch.manual_seed(0)
    model = CAUSAL.from_config(transformers.LlamaConfig(**GROUPED | {"vocab_size": 257}))
    return save(model, letter_tokenizer(), Path("tiny").resolve())


def rounded(layer):
    return eight_bits._in_8_bits(layer, eight_bits._Inputs())


@needs_vnni
@pytest.mark.parametrize("features", [192, 40, 7])
@torch.no_grad()
def test_a_layer_stays_near_float32_and_rounds_each_row_by_itself(features):
    torch.manual_seed(0)
    layer = torch.nn.Linear(features, 50)
    rows = torch.randn(1, 4, features) * torch.tensor([1, 1e-3, 1e4, 0])[:, None]
    together = rounded(layer)(rows)
    exact = layer(rows)
    errors = (together - exact).norm(dim=-1)
    assert (errors <= 0.02 * (exact - layer.bias).norm(dim=-1)).all()
    assert torch.equal(rounded(layer)(rows[:, :1]), together[:, :1])


@needs_vnni
@torch.no_grad()
def test_one_huge_feature_does_not_round_the_others_away():
    torch.manual_seed(0)
    layer = torch.nn.Linear(256, 50, bias=False)
    rows = torch.randn(4, 256)
    rows[:, 5] = 300  # 8 bits that reach so far would have steps of 2.4
    exact = layer(rows)
    assert (rounded(layer)(rows) - exact).norm() < 0.015 * exact.norm()


@needs_vnni
def test_a_real_models_probabilities_stay_near_those_of_float32(run):
    options = {"n": 1, "repeats": 1, "device": "cpu", "set": {"probabilities": True}}
    turns = run(TICKET, f"hf:{SMALL_MODEL}", dtype="int8", **options).turns
    plain = CAUSAL.from_pretrained(SMALL_MODEL, dtype=torch.float32)
    for turn in turns.itertuples():
        with torch.no_grad():
            logits = plain(torch.tensor([turn.sent["prompt_ids"]]), logits_to_keep=1).logits
        _, chance = turn.details["first_tokens"][0]
        assert 0 < abs(chance - logits.softmax(-1).max()) < 0.1


@needs_vnni
def test_no_probability_depends_on_the_other_prompts_in_a_batch(run):
    def likeliest(**batching):
        model = biaslab.LocalChatModel(source=SMALL_MODEL, device="cpu", dtype="int8", **batching)
        changes = {"probabilities": True, "sampling.max_tokens": 5}
        db = f"{len(batching)}.db"
        turns = run(TICKET, model, n=2, repeats=1, set=changes, db=db).turns
        return sorted((each["first_tokens"], each["token_ids"]) for each in turns.details)

    assert likeliest() == likeliest(batch_size=1, batch_tokens=150)


@needs_vnni
def test_it_is_another_respondent_beside_the_model_in_float32(run, tiny):
    own = study(items=2, **SHORT)
    assert run(own, tiny, device="cpu").calls == 2
    assert run(own, tiny, device="cpu", dtype="int8").calls == 2
    both = run(own, [tiny, "hf:tiny@int8"], device="cpu")
    assert both.calls == 0
    formats = {turn.respondent: turn.sent["dtype"] for turn in both.turns.itertuples()}
    assert formats == {tiny: "float32", f"{tiny}@int8": "int8"}
    assert names.public_name("hf:tiny@int8") == f"{tiny}@int8"
    cli("export", "--format", "bundle", "--out", "bundle.zip")
    methods = " ".join(zipfile.Path("bundle.zip", "README.md").read_text("utf-8").split())
    assert "tiny@int8" in methods
    assert "run in int8" in methods


def test_the_smallest_models_code_no_better_in_8_bits():
    assert names.is_too_small_to_code(f"hf:{SMALL_MODEL}@int8")


def test_a_gpu_is_refused(run, tiny, monkeypatch):
    monkeypatch.setattr(devices, "best_device", lambda: "mps")
    with pytest.raises(biaslab.InputError, match="int8 runs only on a CPU"):
        run(study(), tiny, dtype="int8")


@needs_vnni
def test_a_processor_without_vnni_is_refused(command, tiny):
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    done = command("run", TICKET, "-m", f"{tiny}@int8", "--device", "cpu", env=environment)
    assert done.returncode != 0
    assert "VNNI" in done.stderr


@needs_vnni
def test_an_adapter_and_an_unknown_layout_are_refused(run, tiny):
    base = CAUSAL.from_pretrained(Path("tiny").resolve())
    peft.get_peft_model(base, peft.LoraConfig()).save_pretrained("lora")
    with pytest.raises(biaslab.InputError, match="LoRA adapter, which cannot run in int8"):
        run(study(), "hf:lora@int8", device="cpu")
    gpt2 = save(tiny_model("gpt2"), letter_tokenizer(), "gpt2")
    with pytest.raises(biaslab.InputError, match="kinds of layer that biaslab cannot round"):
        run(study(), gpt2, device="cpu", dtype="int8")
    gemma = save(tiny_model("gemma2"), letter_tokenizer(), "gemma")
    with pytest.raises(biaslab.InputError, match="It runs in padded batches"):
        run(study(), gemma, device="cpu", dtype="int8")


@needs_vnni
def test_looking_inside_needs_the_weights_before_rounding(run, tiny):
    run(study(conditions={"a": "Rain?", "b": "Snow?"}, **SHORT), tiny, device="cpu", dtype="int8")
    with pytest.raises(biaslab.InputError, match="can only give replies"):
        biaslab.attention("biaslab.db", progress=False)
    examined = biaslab.attention("biaslab.db", dtype="float32", blocking=False, progress=False)
    note = f"{tiny}@int8 replied in int8, but its weights are examined before rounding."
    assert note in examined.notes


@pytest.mark.parametrize(("model", "dtype"), [("hf:no/such", "int8"), ("hf:no/such@int8", None)])
def test_the_check_of_a_device_refuses_it_before_loading_anything(model, dtype):
    with pytest.raises(biaslab.InputError, match="cannot run in int8"):
        biaslab.check_device(model, device="cpu", dtype=dtype, progress=False)


def test_a_model_that_does_not_reason_is_known_not_to_in_8_bits(tiny):
    assert not may_reason(f"{tiny}@int8")


def test_steering_rounds_no_token_by_the_others_in_its_batch():
    torch.manual_seed(0)
    hidden = torch.randn(1, 40, 576)
    unit = torch.randn(576).tolist()
    removal = SimpleNamespace(
        add=None, unit=unit, moves_along=unit, direction=SimpleNamespace(reference=0.5)
    )
    together = steering._moved(hidden, removal, torch.tensor(True))
    alone = [steering._moved(token, removal, torch.tensor(True)) for token in hidden.split(1, 1)]
    assert torch.equal(together, torch.cat(alone, 1))
