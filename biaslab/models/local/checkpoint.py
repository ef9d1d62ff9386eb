"""A checkpoint's small files: its configuration, any adapter's base model, and its tokenizer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import transformers
from transformers.integrations.mistral import convert_tekken_tokenizer
from transformers.utils.hub import cached_file

from biaslab.errors import DISK_FULL, BiaslabError, InputError, StoppedError
from biaslab.models.local import folders

_LONGEST_SUMMARY = 300
_LACKS_FILE = "does not appear to have a file named"
"""How transformers says so."""
_TOKENIZER_FILES = ("tokenizer_config.json", "tokenizer.json")


@dataclass(frozen=True)
class Location:
    """A folder, or a model on the hub at one of its branches or commits."""

    source: str
    revision: str = "main"

    @property
    def hub_options(self) -> dict[str, Any]:
        """A checkpoint's own code is never run."""
        return {"trust_remote_code": False, "revision": self.revision}

    def file(self, name: str) -> Path | None:
        """A file that the checkpoint may lack. With no network, only the cache is asked."""
        try:
            return self.required_file(name)
        except OSError:
            return None

    def required_file(self, name: str) -> Path:
        """The file, which is downloaded if need be. Raises OSError if it cannot be had."""
        cached = cached_file(self.source, name, revision=self.revision)
        if cached is None:
            raise FileNotFoundError(f"{self.source} {_LACKS_FILE} {name}.")
        return Path(cached)

    def revision_of(self, file: Path) -> str:
        # The hub's cache keeps a model's files in a folder that is named after their commit.
        return folders.revision_of(self.source) or file.parent.name


@dataclass(frozen=True)
class Checkpoint:
    base: Location
    """Where the whole model's weights are."""
    adapter: Location | None
    """Where a LoRA adapter is, if that is what the user named."""
    config: Any
    revision: str
    """The revision of what the user named."""
    base_revision: str


def open_checkpoint(source: str, revision: str = "main") -> Checkpoint:
    """Read the configuration. No weights are downloaded."""
    location = Location(source, revision)
    with explaining_failures(source):
        try:
            config_file = location.required_file("config.json")
        except OSError:
            adapter_file = location.file("adapter_config.json")
            if adapter_file is None:
                raise
            base = _base_of_adapter(source, adapter_file)
            adapter_revision = location.revision_of(adapter_file)
            return Checkpoint(base.base, location, base.config, adapter_revision, base.revision)
        config = transformers.AutoConfig.from_pretrained(source, **location.hub_options)
    own_revision = location.revision_of(config_file)
    return Checkpoint(location, None, config, own_revision, own_revision)


def _base_of_adapter(source: str, adapter_file: Path) -> Checkpoint:
    if not find_spec("peft"):
        raise InputError(f"{source} is a LoRA adapter, which needs peft: pip install peft.")
    settings = json.loads(adapter_file.read_text("utf-8"))
    base_source = settings.get("base_model_name_or_path")
    advice = "If it has moved, correct base_model_name_or_path in adapter_config.json."
    if not base_source or base_source == source:
        raise InputError(f"{source} is a LoRA adapter that names no base model. {advice}")
    try:
        base = open_checkpoint(base_source, settings.get("revision") or "main")
    except InputError as error:
        raise InputError(
            f"{source} is a LoRA adapter, and its base model does not load. {advice} {error}"
        ) from error
    if base.adapter:
        raise InputError(f"{source} is a LoRA adapter on another one. Merge that into its base.")
    return base


def load_tokenizer(checkpoint: Checkpoint) -> Any:
    """An adapter's own tokenizer if it has one, or else that of the whole model."""
    location = checkpoint.base
    with explaining_failures((checkpoint.adapter or location).source):
        adapter = checkpoint.adapter
        if adapter and any(adapter.file(name) for name in _TOKENIZER_FILES):
            location = adapter
        if not location.file("tokenizer.json") and (tekken_file := location.file("tekken.json")):
            return _tokenizer_from_tekken(location, tekken_file)
        # The class for Mistral's own format has no chat template, so the usual one is asked for.
        options = location.hub_options | {"mistral_format": False}
        if checkpoint.config.model_type == "mistral3":
            options["fix_mistral_regex"] = True  # some of their files split words wrongly
        tokenizer = transformers.AutoTokenizer.from_pretrained(location.source, **options)
        # A model that also takes images may keep its template with its processor's files.
        if not tokenizer.chat_template and (template_file := location.file("chat_template.json")):
            tokenizer.chat_template = json.loads(template_file.read_text("utf-8"))["chat_template"]
    return tokenizer


def _tokenizer_from_tekken(location: Location, tekken_file: Path) -> Any:
    """Mistral Small 3.2 has only this file, from which a tokenizer and a template are made."""
    if not find_spec("mistral_common"):
        raise InputError(
            f"{location.source} has its tokenizer only in Mistral's own format. To read that, "
            "pip install mistral-common."
        )
    template_file = location.file("chat_template.jinja")
    template = template_file.read_text("utf-8") if template_file else None
    return convert_tekken_tokenizer(str(tekken_file), template)


@contextmanager
def explaining_failures(source: str) -> Iterator[None]:
    """Turn a failure to load into a message that blames the network only if that may be why."""
    try:
        yield
    except BiaslabError:
        raise
    except Exception as error:  # the hub, the disk and each file format have errors of their own
        reason = error_summary(error)
        if getattr(error, "errno", None) in DISK_FULL or "No space left" in reason:
            raise StoppedError(f"The disk is too full to download {source}. Free space.") from error
        advice = _advice(source, error)
        raise InputError(f"Cannot load the model {source}. {advice} ({reason})") from error


def _advice(source: str, error: Exception) -> str:
    if isinstance(error, ImportError):
        return "It needs a package that is not installed."
    if "trust_remote_code" in str(error):
        return "It needs code of its own, which biaslab never runs. Serve it, as openai:NAME@URL."
    if "does not recognize this architecture" in str(error):
        return f"transformers {transformers.__version__} does not know its kind. Upgrade that."
    if _LACKS_FILE in str(error):
        return "It is not whole, or not in the format of transformers. GGUF and MLX need a server."
    if Path(source).is_dir():
        return "A file in the folder is missing or damaged, or of a kind that cannot be read."
    if Path(source).is_absolute():
        return "There is no such folder."
    if isinstance(error, OSError):  # transformers reports the hub's failures as this class
        return "Check its name and the network, and for a gated model set HF_TOKEN."
    return "transformers cannot read it."


def error_summary(error: BaseException) -> str:
    """The start of a library's error message, on one line."""
    return " ".join(str(error).split())[:_LONGEST_SUMMARY]
