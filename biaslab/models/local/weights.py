"""Loading a checkpoint onto the best device, in a number format that suits it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.utils.hub import cached_file

from biaslab.errors import DISK_FULL, InputError, StoppedError, unknown
from biaslab.models.local import folders

_DTYPES = ("float32", "bfloat16", "float16")
_LONGEST_SUMMARY = 300


@dataclass(frozen=True)
class Weights:
    source: str
    model: Any
    tokenizer: Any
    revision: str

    @cached_property
    def end_tokens(self) -> set[int]:
        """The tokens that end a reply, according to the checkpoint or to its tokenizer."""
        declared = self.model.generation_config.eos_token_id
        if not isinstance(declared, list):
            declared = [declared]
        return {*declared, self.tokenizer.eos_token_id}

    @cached_property
    def placement(self) -> dict[str, str]:
        """The device and the number format, as they are recorded with each reply."""
        dtype = str(self.model.dtype).removeprefix("torch.")
        return {"device": self.model.device.type, "dtype": dtype}


def best_device() -> str:
    """`auto` spreads a model's layers over several GPUs."""
    if torch.cuda.is_available():
        return "auto" if torch.cuda.device_count() > 1 else "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def fitting_dtype(device: str) -> str:
    """On a CPU, bfloat16 is several times slower unless the processor has instructions for it."""
    if device.startswith("cuda") or (device == "auto" and torch.cuda.is_available()):
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    return "float16" if device == "mps" else "float32"


def load(
    source: str,
    loader: Any,
    device: str | None = None,
    dtype: str | None = None,
    revision: str = "main",
) -> Weights:
    """`loader` is one of transformers' Auto classes. A checkpoint's own code is never run."""
    device = device or best_device()
    if dtype not in (None, *_DTYPES):
        raise unknown("dtype", dtype, _DTYPES)
    hub_options: dict[str, Any] = {"trust_remote_code": False, "revision": revision}
    transformers.utils.logging.disable_progress_bar()  # it would garble biaslab's own
    try:
        config_file = Path(cached_file(source, "config.json", revision=revision) or source)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, **hub_options)
        model, loading_info = loader.from_pretrained(
            source,
            dtype=getattr(torch, dtype or fitting_dtype(device)),
            device_map=device,
            output_loading_info=True,
            **hub_options,
        )
    except Exception as error:  # the hub, the disk and each file format have errors of their own
        reason = error_summary(error)
        if getattr(error, "errno", None) in DISK_FULL or "No space left" in reason:
            raise StoppedError(f"The disk is too full to download {source}. Free space.") from error
        raise InputError(
            f"Cannot load the model {source}. Check its name and the network, and for a gated "
            f"model set HF_TOKEN. ({reason})"
        ) from error
    missing_weights = loading_info["missing_keys"]
    if missing_weights:  # transformers would fill them with random numbers
        raise InputError(
            f"{source} is another kind of model: it has no weights for "
            f"{min(missing_weights)}. hf: takes a chat model, and nli: an entailment one."
        )
    # The hub's cache keeps a model's files in a folder that is named after their commit.
    loaded_revision = folders.revision_of(source) or config_file.parent.name
    return Weights(source, model, tokenizer, loaded_revision)


def load_again(source: str, revision: str, device: str | None, dtype: str | None) -> Weights:
    """Load the chat model that gave some stored replies, and check that it is the same."""
    # A folder's revision is a hash of its files, which the hub does not know.
    hub_revision = "main" if revision.startswith(folders.PREFIX) else revision
    loaded = load(source, transformers.AutoModelForCausalLM, device, dtype, hub_revision)
    if loaded.revision != revision:
        raise InputError(
            f"{source} is at revision {loaded.revision}, but the replies came from {revision}. "
            "Name the place of those weights with --weights, or run the study again."
        )
    return loaded


def out_of_memory(weights: Weights) -> StoppedError:
    """The error for a model that has no room even for a single reply."""
    return StoppedError(f"{weights.source} is out of memory. Use a smaller one.")


def error_summary(error: BaseException) -> str:
    """The start of a library's error message, on one line."""
    return " ".join(str(error).split())[:_LONGEST_SUMMARY]
