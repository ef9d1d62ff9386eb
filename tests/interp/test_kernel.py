"""Expected values come from transformers' own eager attention."""

import random
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

import biaslab
from biaslab.interp import kernel
from biaslab.interp.kernel import Probe
from tests.support.scripted import SMALL_MODEL
from tests.support.tiny import GROUPED, LAYOUTS, OUT_OF_MEMORY, tiny_model

DEVICES = [
    "cpu",
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA")),
]


def ids(n):
    return random.Random(n).choices(range(10, 40_000), k=n)


@torch.inference_mode()
def eager(model, given, **more):
    return model(torch.tensor([given], device=model.device), output_attentions=True, **more)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("layout", [*LAYOUTS, "smol"])
def test_the_weights_equal_eager_attention_alone_and_in_a_padded_batch(layout, device):
    loader = transformers.AutoModelForCausalLM
    real = layout == "smol" and loader.from_pretrained(
        SMALL_MODEL, dtype=torch.float32, attn_implementation="eager"
    )
    model = (real or tiny_model(layout)).to(device)
    probes = [
        Probe(ids(n), row, scored=[(row, 77)])
        for n, row in ((12, 11), (40, 30), (300 - 240 * bool(real), 9))
    ]
    together = kernel.read(model, probes)
    for probe, batched in zip(probes, together, strict=True):
        expected, row = eager(model, probe.ids), probe.row
        full = torch.cat(expected.attentions).cpu().numpy()
        for found in (batched, *kernel.read(model, [probe])):
            assert np.abs(found.heads - full[:, :, row, : row + 1]).max() < 1e-5
            assert np.abs(found.following - full[-1].mean(0)[row:, : row + 1]).max() < 1e-5
            assert found.logprobs[0] == pytest.approx(
                expected.logits[0, row].log_softmax(-1)[77].item(), abs=1e-3
            )


@pytest.mark.parametrize("layout", ["llama", "gpt2"])
def test_blocking_equals_a_hand_made_mask_and_can_be_held_to_layers(layout):
    model, given, span = tiny_model(layout), ids(20), [5, 6, 7]
    allowed = torch.ones(20, 20).tril().bool()
    allowed[8:, span] = False
    mask = torch.zeros(1, 1, 20, 20).masked_fill(~allowed, -torch.inf)
    expected = eager(model, given, attention_mask=mask).logits[0, -1].log_softmax(-1)[3].item()
    probes = [Probe(given, 19, span, layers, [(19, 3)]) for layers in (None, range(1, 2), range(0))]
    everywhere, second, nowhere = kernel.read(model, probes)
    assert everywhere.logprobs[0] == pytest.approx(expected, abs=1e-4)
    assert abs(nowhere.logprobs[0] - expected) > 0.01
    assert list(second.heads[:, :, span].sum((1, 2)) == 0) == [False, True, False]


@pytest.mark.parametrize("error", OUT_OF_MEMORY, ids=["CUDA", "MPS", "MPS buffer"])
def test_a_batch_that_runs_out_of_memory_is_halved(error):
    model, probes, sizes = tiny_model(), [Probe(ids(n), n - 1) for n in (5, 9, 7, 8)], []
    expected = kernel.read(model, probes)

    def limited(_, given):
        sizes.append(len(given[0]))
        if sizes[-1] > 1:
            raise error

    model.register_forward_pre_hook(limited)
    for found, own in zip(kernel.read(model, probes), expected, strict=True):
        assert np.allclose(found.heads, own.heads, atol=1e-5)
    assert sorted(sizes) == [1, 1, 1, 1, 2, 2, 4]


@pytest.mark.parametrize("device", DEVICES)
def test_bfloat16_and_a_device_map_give_nearly_the_same(device):
    tiny_model().save_pretrained("tiny")
    loader, probe = transformers.AutoModelForCausalLM, Probe(ids(30), 29)
    spread = loader.from_pretrained(
        "tiny", dtype=torch.bfloat16, device_map="auto" if device == "cuda" else "cpu"
    )
    [half], [full] = (kernel.read(model, [probe]) for model in (spread, tiny_model()))
    assert np.abs(half.heads - full.heads).mean() < 0.01


def test_attention_of_another_kind_is_refused():
    model = transformers.AutoModelForCausalLM.from_config(transformers.Gemma2Config(**GROUPED))
    with pytest.raises(biaslab.InputError, match="softcap"):
        kernel.read(model, [Probe(ids(5), 4)])


def test_the_kernel_needs_none_of_our_other_dependencies():
    code = "import sys, biaslab.interp.kernel\n"
    code += "print([m for m in sys.modules if m.startswith(('biaslab', 'lang'))])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert sorted(eval(loaded)) == [
        "biaslab",
        "biaslab.errors",
        "biaslab.interp",
        "biaslab.interp.kernel",
        "biaslab.models",
        "biaslab.models.local",
        "biaslab.models.local.out_of_memory",
        "biaslab.models.local.rope_config",
        "biaslab.report",  # its empty __init__.py alone
    ]
