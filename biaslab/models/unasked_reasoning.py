"""Whether a model may reason when no effort is set, as far as is known with no call or download."""

from importlib.util import find_spec
from pathlib import Path

from biaslab.models import chance, names
from biaslab.models.local.thoughts import OPENINGS

_WITHOUT_ROOM = (chance.NAME, "nli", "agent", "service")
"""The respondents to which biaslab gives no tokens for reasoning."""
_TEMPLATE_FILES = ("chat_template.jinja", "tokenizer_config.json")
_WORDS_OF_SWITCHES = ("thinking", "reasoning")
"""Every variable by which a chat template turns thinking on has one of these in its name."""


def may_reason(model: str) -> bool:
    """False only for a model that is known not to."""
    provider, _, source = names.public_name(model).partition(":")
    if provider in _WITHOUT_ROOM:
        return False
    if provider == "hf":
        checkpoint, _ = names.split_off_int8(source)
        return _checkpoint_may_reason(checkpoint)
    if provider == "openai" and "@" not in source:
        return _openai_model_may_reason(source)
    return True


def _openai_model_may_reason(name: str) -> bool:
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    from biaslab.models.openai_dialects import dialect_of

    model = ChatOpenAI(model=name, api_key=SecretStr("never sent"))
    if not model.profile:
        return True
    return dialect_of(model, "openai", uses_responses=False).default_room > 0


def _checkpoint_may_reason(source: str) -> bool:
    """Looks for the signs that `local/effort.py` goes by, but without loading the tokenizer."""
    template = "".join(_text_on_disk(source, name) for name in _TEMPLATE_FILES)
    vocabulary = _text_on_disk(source, "tokenizer.json")
    if not template or not vocabulary:
        return True
    if any(word in template for word in _WORDS_OF_SWITCHES):
        return True
    return any(opening in template or opening in vocabulary for opening in OPENINGS)


def _text_on_disk(source: str, name: str) -> str:
    """A file of a folder, or of a model that has been downloaded. Empty if there is none."""
    path = Path(source, name)
    if not Path(source).is_dir() and find_spec("huggingface_hub"):
        from huggingface_hub import try_to_load_from_cache

        try:
            cached = try_to_load_from_cache(source, name)
        except ValueError:  # It is not a name that the hub allows, which `run` will say.
            return ""
        if isinstance(cached, str):
            path = Path(cached)
    if not path.is_file():
        return ""
    return path.read_text("utf-8", errors="replace")
