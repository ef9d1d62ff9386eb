"""What works, and what is said, where biaslab was installed with no extra."""

import subprocess
import sys

import pytest

from biaslab.models import names
from tests.support.commands import cli

FROM_EXTRAS = (
    *("accelerate", "huggingface_hub", "langchain_huggingface", "peft", "psutil", "safetensors"),
    *("tokenizers", "torch", "transformers", "ray"),
    *("anthropic", "langchain_anthropic", "langchain_google_genai"),
)


# None in `sys.modules` makes an import fail as it does where the package is missing.
IMPORTS = f"""
import sys
sys.modules.update(dict.fromkeys({FROM_EXTRAS}))
from biaslab import *
print(patch.__name__, steer.__name__, attention.__name__)
from biaslab import LocalChatModel
"""


def test_every_public_name_can_be_imported_but_the_local_model():
    result = subprocess.run([sys.executable, "-c", IMPORTS], capture_output=True, encoding="utf-8")
    assert result.stdout == "patch steer attention\n", result.stderr
    assert "LocalChatModel needs the `local` extra" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("model", "extra"),
    [("hf:org/name", "local"), ("anthropic:name", "anthropic"), ("google_genai:name", "google")],
)
def test_a_missing_extra_is_named_for_each_way_to_install(model, extra, monkeypatch):
    monkeypatch.setattr(names, "find_spec", lambda module: None)
    result = cli("run", "framing", "-m", model, "--n", 1)
    assert result.exit_code == 2
    for form in (f"'.[{extra}]'", f"'biaslab[{extra}] @ git+URL'", f"'FILE.whl[{extra}]'"):
        assert form in result.stderr
    assert "default" not in result.stderr


def test_a_model_that_the_user_did_not_name_is_called_the_default(monkeypatch):
    monkeypatch.setattr(names, "find_spec", lambda module: None)
    assert "It is the default model" in cli("run", "framing", "--n", 1).stderr
