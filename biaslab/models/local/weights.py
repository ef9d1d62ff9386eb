"""Loading a checkpoint's weights onto a device."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
import transformers

from biaslab.errors import InputError
from biaslab.models.local import devices, folders, memory
from biaslab.models.local.checkpoint import (
    Checkpoint,
    explaining_failures,
    load_tokenizer,
    open_checkpoint,
)
from biaslab.models.local.effort import EffortControl
from biaslab.models.local.options import INT8, Hardware
from biaslab.models.local.out_of_memory import stopping_if_out_of_memory
from biaslab.models.local.template import Template
from biaslab.models.local.thoughts import Transcriber

_ONE_LOAD_AT_A_TIME = threading.Lock()
"""While transformers builds a model, it changes the default number format of the whole process."""


@dataclass(frozen=True)
class Weights:
    source: str
    model: Any
    tokenizer: Any
    revision: str
    base_revision: str | None = None
    """The revision of the model under a LoRA adapter."""
    in_8_bits: bool = False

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
        dtype = INT8 if self.in_8_bits else str(self.model.dtype).removeprefix("torch.")
        return {"device": self.model.device.type, "dtype": dtype}

    @cached_property
    def template(self) -> Template:
        return Template(self.source, self.tokenizer)

    @cached_property
    def effort_control(self) -> EffortControl:
        return EffortControl(self.template)

    @cached_property
    def transcriber(self) -> Transcriber:
        return Transcriber(self.tokenizer)


def load(
    source: str,
    loader: Any,
    device: str | None = None,
    dtype: str | None = None,
    revision: str = "main",
) -> Weights:
    """`loader` is one of transformers' Auto classes. A checkpoint's own code is never run."""
    hardware = Hardware(device, dtype)
    if dtype == INT8:  # the engine loads such a model in float32, and rounds it
        raise InputError(
            f"In int8, {source} can only give replies. Add --dtype float32 to examine its weights "
            "as they were before rounding, or choose another of the file's models with -m."
        )
    device = hardware.device or devices.best_device()
    devices.check_device(device)
    devices.avoid_cudnn_attention(device)
    transformers.utils.logging.disable_progress_bar()  # it would garble biaslab's own
    checkpoint = open_checkpoint(source, revision)
    dtype = hardware.dtype or devices.fitting_dtype(device, checkpoint.config.model_type)
    loader = _loader_for(source, checkpoint.config, loader)
    tokenizer = load_tokenizer(checkpoint)
    with _ONE_LOAD_AT_A_TIME, explaining_failures(source):
        memory.check_fits(source, loader, checkpoint.config, device, dtype)
        with stopping_if_out_of_memory(source):
            model, missing_weights = _load_model(checkpoint, loader, device, dtype)
    if missing_weights:  # transformers would fill them with random numbers
        raise _another_kind(source, f"it has no weights for {min(missing_weights)}")
    base_revision = checkpoint.base_revision if checkpoint.adapter else None
    return Weights(source, model, tokenizer, checkpoint.revision, base_revision)


def _loader_for(source: str, config: Any, loader: Any) -> Any:
    """Some chat models, such as Mistral Small 3, load only together with their image encoder."""
    if loader is not transformers.AutoModelForCausalLM:
        return loader
    if type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        return loader
    takes_images = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
    if takes_images and not config.is_encoder_decoder:
        return transformers.AutoModelForImageTextToText
    raise _another_kind(source, f"its type is {config.model_type}")


def _load_model(
    checkpoint: Checkpoint, loader: Any, device: str, dtype: str
) -> tuple[Any, set[str]]:
    """The model, and the names of the weights that its files lack."""
    model, loading_info = loader.from_pretrained(
        checkpoint.base.source,
        dtype=getattr(torch, dtype),
        device_map=device,
        output_loading_info=True,
        # On a GPU, transformers would fetch compiled code from the hub, and fail if offline.
        use_kernels=False,
        **checkpoint.base.hub_options,
    )
    missing_weights = set(loading_info["missing_keys"])
    adapter = checkpoint.adapter
    if adapter:
        adapter_info = model.load_adapter(
            adapter.source, adapter_kwargs={"revision": adapter.revision}
        )
        # An adapter may bring weights that its base lacks, such as a classifier's last layer.
        names = [name for name, _ in model.named_parameters()]
        missing_weights = missing_weights.intersection(names) | set(adapter_info.missing_keys)
    return model.eval(), missing_weights


def _another_kind(source: str, evidence: str) -> InputError:
    return InputError(
        f"{source} is another kind of model: {evidence}. "
        "hf: takes a chat model, and nli: an entailment one."
    )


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
