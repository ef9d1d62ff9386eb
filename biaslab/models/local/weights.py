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


@dataclass(frozen=True)
class Weights:
    source: str
    model: Any
    tokenizer: Any
    revision: str

    @cached_property
    def end_tokens(self) -> set[int]:
        declared = self.model.generation_config.eos_token_id
        return {
            *(declared if isinstance(declared, list) else [declared]),
            self.tokenizer.eos_token_id,
        }

    @cached_property
    def placement(self) -> dict[str, str]:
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
    where: dict[str, Any] = {"trust_remote_code": False, "revision": revision}
    transformers.utils.logging.disable_progress_bar()  # ours is on the same stream
    try:
        config = Path(cached_file(source, "config.json", revision=revision) or source)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, **where)
        model, loading = loader.from_pretrained(
            source,
            dtype=getattr(torch, dtype or fitting_dtype(device)),
            device_map=device,
            output_loading_info=True,
            **where,
        )
    except Exception as error:  # the hub, the disk and each file format have errors of their own
        said = " ".join(str(error).split())[:300]
        if getattr(error, "errno", None) in DISK_FULL or "No space left" in said:
            raise StoppedError(f"The disk is too full to download {source}. Free space.") from error
        raise InputError(
            f"Cannot load the model {source}. Check its name and the network, and for a gated "
            f"model set HF_TOKEN. ({said})"
        ) from error
    if loading["missing_keys"]:  # transformers would fill them with random numbers
        raise InputError(
            f"{source} is another kind of model: it has no weights for "
            f"{min(loading['missing_keys'])}. hf: takes a chat model, and nli: an entailment one."
        )
    return Weights(source, model, tokenizer, folders.revision_of(source) or config.parent.name)


def load_again(source: str, revision: str, device: str | None, dtype: str | None) -> Weights:
    """The very chat model that gave some stored replies."""
    pinned = "main" if revision.startswith(folders.PREFIX) else revision
    loaded = load(source, transformers.AutoModelForCausalLM, device, dtype, pinned)
    if loaded.revision != revision:
        raise InputError(
            f"{source} is at revision {loaded.revision}, but the replies came from {revision}. "
            "Name the place of those weights with --weights, or run the study again."
        )
    return loaded
