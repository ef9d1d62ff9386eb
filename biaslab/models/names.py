"""From a model's name, or a LangChain object, to a respondent."""

import os
import re
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import urlsplit

from biaslab.errors import InputError
from biaslab.loading import code
from biaslab.loading.files import user_path
from biaslab.models import chance
from biaslab.models.address import Address, required_key
from biaslab.models.respondent import Respondent

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable

    from biaslab.models.agent import Agent

Model: TypeAlias = "str | Runnable[Any, Any] | Agent"

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
DEFAULT_SCORER = "nli:facebook/bart-large-mnli"
_OPENAI = "https://api.openai.com/v1"
_AT_URL = re.compile(r"@(?=\w+://|[\w.-]+:\d|localhost)")
_FORMS = (
    "openai:NAME, openai:NAME@URL, hf:ORG/NAME, hf:FOLDER, hf-endpoint:NAME, PROVIDER:NAME, "
    "agent:FILE.py:NAME, random"
)


def respondent(model: Model) -> Respondent:
    """Check a model and its key, with no call and no download."""
    if not isinstance(model, str):
        from langchain_core.language_models import BaseChatModel

        from biaslab.models.agent import Agent, AgentRespondent
        from biaslab.models.identity import name_of

        if isinstance(model, BaseChatModel):
            return _from_object(model, name_of(model))
        return AgentRespondent(model if isinstance(model, Agent) else Agent(model))
    if model == chance.NAME:
        return chance.Chance()
    provider, _, rest = model.partition(":")
    if not rest or provider in ("http", "https"):
        shown = "a bare URL" if rest else f"'{model}'"
        raise InputError(f"Unknown model: {shown}. Write one of: {_FORMS}.")
    if provider == "agent":
        return _agent(rest)
    if provider in ("hf", "nli"):
        return _local(provider, rest)
    name, *url = _AT_URL.split(rest, maxsplit=1)
    address = Address.parse(url[0]) if url else None
    if provider == "openai":
        return _openai(name, address)
    if provider == "hf-endpoint":
        return _hf_endpoint(name, address)
    if address:
        raise InputError(f"{provider}: takes no @URL. Use openai:NAME@URL, or pass a model object.")
    return _provider(provider, name)


def public_name(model: str) -> str:
    """The name that results will have, found with no key at hand."""
    name, *url = _AT_URL.split(model, maxsplit=1)
    provider, _, rest = name.partition(":")
    if provider in ("hf", "nli") and user_path(rest).is_dir():
        return f"{provider}:{user_path(rest).resolve()}"
    public = Address.parse(url[0].partition("#")[0]).public if url else _OPENAI
    return name if public == _OPENAI else f"{name}@{public}"


def _agent(reference: str) -> Respondent:
    from biaslab.models.agent import Agent, AgentRespondent

    if ":" not in reference:
        raise InputError("Write agent:FILE.py:NAME, or agent:MODULE:NAME.")
    found = code.find(reference)
    agent = found if isinstance(found, Agent) else Agent(found)
    return AgentRespondent(agent, reference.rpartition(":")[2], code.logic(reference))


def _openai(model: str, address: Address | None) -> Respondent:
    from biaslab.models.openai_chat import OpenAIChat

    if address is None:
        # Setting a base URL beside the key is the user's word that the key may go there.
        url = os.environ.get("OPENAI_API_BASE") or os.environ.get("OPENAI_BASE_URL") or _OPENAI
        keyed = url == _OPENAI or os.environ.get("OPENAI_API_KEY")
        address = Address.parse(url + "#OPENAI_API_KEY" if keyed else url)
    elif address.public == _OPENAI and not address.key:
        address = Address.parse(_OPENAI + "#OPENAI_API_KEY")
    official = address.public == _OPENAI
    name = f"openai:{model}" + ("" if official else f"@{address.public}")
    return OpenAIChat.at(name, model, address, official=official)


def _hf_endpoint(model: str, address: Address | None) -> Respondent:
    need_local_extra(f"hf-endpoint:{model}", "langchain_huggingface")
    from huggingface_hub import get_token

    from biaslab.models.hf_endpoint import HuggingFaceChat

    token = address.key if address else get_token() or required_key("HF_TOKEN")
    if address and (urlsplit(address.public).hostname or "").endswith(".huggingface.cloud"):
        token = token or get_token()
    name = f"hf-endpoint:{model}" + (f"@{address.public}" if address else "")
    return HuggingFaceChat(name, model, address, token)


def _local(provider: str, source: str) -> Respondent:
    from biaslab.models.local.respondents import LocalChat, LocalScorer

    folder = user_path(source)
    if folder.is_dir():
        source = str(folder.resolve())
    elif not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", source):
        raise InputError(f"'{source}' is neither a folder nor a model name such as ORG/NAME.")
    need_local_extra(f"{provider}:{source}", "torch", "transformers")
    return LocalChat(f"hf:{source}", source) if provider == "hf" else LocalScorer(source)


def need_local_extra(name: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(
            f"{name} needs the `local` extra. Install biaslab again with it (in a clone, "
            "pip install '.[local]'), or name a hosted model. The default model and the default "
            "scorer are local: -m and --scorer, or model= and scorer=, name others."
        )


def _provider(provider: str, model: str) -> Respondent:
    from langchain.chat_models import init_chat_model

    name = f"{provider}:{model}"
    try:
        chat = init_chat_model(model, model_provider=provider)
        if "max_retries" in type(chat).model_fields:
            chat = init_chat_model(model, model_provider=provider, max_retries=0)
    except Exception as error:  # a missing package or key, in each provider's own words
        said = " ".join(re.sub(r"\[type=.*", "", str(error), flags=re.DOTALL).split())
        if "Unsupported" in said:
            raise InputError(f"Unknown provider in '{name}'. Write one of: {_FORMS}.") from None
        raise InputError(f"Cannot set up {name}: {said}") from None
    return _from_object(chat, name)


def _from_object(model: "BaseChatModel", name: str) -> Respondent:
    from biaslab.models.chat_model import ChatModel

    # An object can be of a class only if its module is loaded, and loading these is slow.
    hosted = sys.modules.get("langchain_openai.chat_models.base")
    local = sys.modules.get("biaslab.models.local.chat")
    if hosted and isinstance(model, hosted.BaseChatOpenAI):
        from biaslab.models.openai_chat import OpenAIChat

        return OpenAIChat.like(name, model)
    if local and isinstance(model, local.LocalChatModel):
        from biaslab.models.local.respondents import LocalChat

        return LocalChat(name, model)
    return ChatModel(name, model)
