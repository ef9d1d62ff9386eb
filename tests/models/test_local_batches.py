"""A local model's batch stays full, and its faster arithmetic changes no reply."""

import random
import time

import pytest
import torch
import transformers

import biaslab
from biaslab.core.sampling import Sampling
from biaslab.models.local import packing, padded, tree
from biaslab.models.local.engine import decoder_for
from biaslab.models.local.padded import Padded
from biaslab.models.local.sampling import Row, draw_next_tokens
from biaslab.models.local.weights import Weights
from tests.support.scripted import study
from tests.support.tiny import GROUPED, letter_tokenizer, save, tiny_model

CAUSAL = transformers.AutoModelForCausalLM
needs_fbgemm = pytest.mark.skipif(not packing._fbgemm_works(), reason="torch has no FBGEMM here")


def rows_of_many_lengths(count):
    chance = random.Random(0)
    rows = []
    for _ in range(count):
        prompt = [chance.randrange(300, 900) for _ in range(chance.randrange(2, 20))]
        sampling = Sampling(temperature=0, max_tokens=chance.randrange(1, 14))
        rows.append(Row(prompt, sampling.complete, seed=0))
    return rows


def by_generate(model, row):
    prompt = torch.tensor([row.prompt])
    output = model.generate(
        prompt,
        attention_mask=torch.ones_like(prompt),
        do_sample=False,
        max_new_tokens=row.most_tokens,
    )
    return output[0, len(row.prompt) :].tolist()


def decode(decoder, rows):
    arriving = iter([rows])
    return list(decoder.decode(lambda: next(arriving, [])))


@pytest.mark.parametrize("layout", ["llama", "mistral", "gemma2", "gpt_oss"])
def test_rows_that_join_a_batch_late_equal_generate(layout):
    model = tiny_model(layout)
    rows = rows_of_many_lengths(12)
    decoder = decoder_for(Weights("tiny", model, letter_tokenizer(), "none"), 3, 4096)
    assert isinstance(decoder, Padded) == (layout in ("gemma2", "gpt_oss"))
    assert len(decode(decoder, rows)) == 12
    assert [row.output for row in rows] == [by_generate(model, row) for row in rows]


def test_a_padded_batch_is_full_while_rows_wait_and_sheds_its_padding():
    model = tiny_model("gemma2")
    rows = rows_of_many_lengths(40)
    steps = []

    def note(_, args, kwargs):
        if kwargs["cache"] is not None and not all(row.output for row in rows):
            steps.append(kwargs["attention_mask"].shape)

    model.register_forward_pre_hook(note, with_kwargs=True)
    decode(Padded(Weights("tiny", model, letter_tokenizer(), "none"), 4, 4096), rows)
    assert {row_count for row_count, _ in steps} == {4}
    assert max(length for _, length in steps) <= max(len(row.tokens) for row in rows) < len(steps)


def test_a_model_with_other_state_than_keys_and_values_finishes_each_batch_first():
    torch.manual_seed(0)
    layers = ["conv", "full_attention", "conv"]
    model = CAUSAL.from_config(transformers.Lfm2Config(**GROUPED, layer_types=layers)).eval()
    rows = rows_of_many_lengths(7)
    decode(Padded(Weights("tiny", model, letter_tokenizer(), "none"), 3, 4096), rows)
    assert [row.output for row in rows] == [by_generate(model, row) for row in rows]


@pytest.mark.parametrize("config", [transformers.LlamaConfig, transformers.Gemma2Config])
def test_a_whole_run_keeps_the_batch_full(run, monkeypatch, config):
    """The batch is larger than the default concurrency, and its replies end at different times."""
    torch.manual_seed(0)
    letters = GROUPED | {"vocab_size": 257, "head_dim": 8, "eos_token_id": list(range(237, 257))}
    save(CAUSAL.from_config(config(**letters)), letter_tokenizer(), "tiny")
    size, prompts = 24, 100
    started = set()
    full = []

    def watching(weights, branches, logits):
        is_a_step = any(rows[0].output for rows in branches)
        started.update(rows[0] for rows in branches)
        if is_a_step and size < len(started) < prompts:
            full.append(len(branches) == size)
        time.sleep(0.02)  # as in a real model's step, the run gets time to store and ask
        draw_next_tokens(weights, branches, logits)

    monkeypatch.setattr(tree, "draw_next_tokens", watching)
    monkeypatch.setattr(padded, "draw_next_tokens", watching)
    model = biaslab.LocalChatModel(source="tiny", device="cpu", batch_size=size)
    own = study(
        items=prompts, answer="text", attempts=1, sampling={"temperature": 20, "max_tokens": 60}
    )
    turns = run(own, model).turns
    assert len(turns) == prompts
    assert len({len(details["token_ids"]) for details in turns.details}) > 10
    assert sum(full) > 0.7 * len(full) > 5


@needs_fbgemm
@pytest.mark.parametrize("published", [torch.bfloat16, torch.float16, torch.float32])
@pytest.mark.parametrize("size", [2**-20, 1, 2**20])
@torch.no_grad()
def test_weights_are_held_in_16_bits_only_if_that_loses_nothing(published, size):
    torch.manual_seed(0)
    layer = torch.nn.Linear(96, 40)
    layer.weight.copy_(layer.weight.to(published).float() * size)
    layer.bias.mul_(size)
    rows = torch.randn(2, 5, 96) * 1e5  # beyond the range of float16
    exact = rows.double() @ layer.weight.double().T + layer.bias.double()
    packing.pack_without_loss(torch.nn.ModuleDict({"up_proj": layer}))
    is_freed = layer.weight.untyped_storage().nbytes() < layer.weight.numel()
    assert is_freed == (published != torch.float32)
    assert (layer(rows) - exact).abs().max() < 1e-6 * exact.abs().max()


@pytest.mark.parametrize("has_fbgemm", [True, False])
def test_a_16_bit_checkpoint_answers_as_generate_does_in_float32(run, monkeypatch, has_fbgemm):
    def removed(*_):
        raise AttributeError("'_OpNamespace' 'quantized' has no 'linear_prepack_fp16'")

    if not has_fbgemm:
        monkeypatch.setattr(torch.ops.quantized, "linear_prepack_fp16", removed)
    torch.manual_seed(0)
    config = transformers.Qwen2Config(**GROUPED | {"vocab_size": 257}, tie_word_embeddings=True)
    name = save(CAUSAL.from_config(config, dtype=torch.bfloat16), letter_tokenizer(), "tiny")
    own = study(items=3, answer="text", sampling={"temperature": 0, "max_tokens": 8})
    plain = CAUSAL.from_pretrained("tiny", dtype=torch.float32)
    for turn in run(own, name, device="cpu").turns.itertuples():
        row = Row(turn.sent["prompt_ids"], own.sampling.complete, seed=0)
        assert turn.sent["dtype"] == "float32"
        assert turn.details["token_ids"] == by_generate(plain, row)
