"""From a model's name, or a LangChain object, to a respondent."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import urlsplit

from biaslab.errors import InputError, missing_extra
from biaslab.loading import code
from biaslab.loading.files import user_path
from biaslab.models import chance
from biaslab.models.address import Address, required_key
from biaslab.models.local.options import ANY_HARDWARE, INT8, INT8_SUFFIX, EngineOptions, Hardware
from biaslab.models.respondent import Respondent
from biaslab.models.service import definition as services
from biaslab.models.service.definition import Service

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable

    from biaslab.models.local.respondents import LocalChat
    from biaslab.models.own_agents.agent import Agent

Model: TypeAlias = "str | Runnable[Any, Any] | Callable[..., Any] | Agent | Service"

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
DEFAULT_SCORER = "nli:facebook/bart-large-mnli"
DEFAULT_CODER = "hf:ibm-granite/granite-3.3-2b-instruct"
"""It codes in place of a first model that is too small to. docs/scoring.md has the figures."""
_TOO_SMALL_TO_CODE = (DEFAULT_MODEL, "hf:HuggingFaceTB/SmolLM2-135M-Instruct")
_OPENAI_URL = "https://api.openai.com/v1"
_LOCAL_PROVIDERS = ("hf", "nli")
_EXTRA_OF_PROVIDER = {"anthropic": "anthropic", "google_genai": "google"}
_FORMS = (
    "openai:NAME, openai:NAME@URL, hf:ORG/NAME, hf:FOLDER, hf-endpoint:NAME, PROVIDER:NAME, "
    "agent:FILE.py:NAME, service:FILE.yaml, random"
)
# A model's own name may hold an @ too, as in model@2024, so this looks at what follows it.
_AT_BEFORE_URL = re.compile(
    r"""
    @(?=
        \w+://          # a scheme
        | [\w.-]+:\d    # a host and port
        | localhost
    )
    """,
    re.VERBOSE,
)
_HUB_NAME = re.compile(r"\w[\w.-]*(/[\w.-]+)?")  # NAME or ORG/NAME
# The end of a pydantic error, which quotes the input and so may hold a key.
_PYDANTIC_DETAILS = re.compile(r"\[type=.*", re.DOTALL)


def respondent(model: Model, hardware: Hardware = ANY_HARDWARE) -> Respondent:
    """Check a model and its key, with no call and no download. An object ignores `hardware`."""
    if isinstance(model, str):
        return _from_name(model, hardware)
    if isinstance(model, Service):
        return _service(services.definition_of(model))
    return _from_object(model)


def on_hardware(model: "Model | None", hardware: Hardware) -> Model:
    """An `hf:` model as an object that carries its own device and number format."""
    if not (isinstance(model, str) and model.startswith("hf:")):
        raise InputError("--device and --dtype are for local models. Name one as hf:NAME.")
    local = _local_chat(model.removeprefix("hf:"), hardware)
    from biaslab.models.local.chat import LocalChatModel

    options = local.options
    return LocalChatModel(
        name=local.name, source=options.source, device=options.device, dtype=options.dtype
    )


def public_name(model: str) -> str:
    """The name that the model has in the results, as far as the text tells. It needs no key.

    An agent's hash, and a server that only the environment names, are missing from it.
    """
    name, url = _split_off_url(model)
    provider, _, source = name.partition(":")
    if provider in _LOCAL_PROVIDERS:
        source, suffix = split_off_int8(source)
        if user_path(source).is_dir():
            return f"{provider}:{user_path(source).resolve()}{suffix}"
    if url is None:
        return name
    url_without_key_variable = url.partition("#")[0]
    public_url = Address.parse(url_without_key_variable).public
    if public_url == _OPENAI_URL:
        return name
    return f"{name}@{public_url}"


def registered_name(model: str) -> str:
    """As `public_name`, but an agent's file is run, to see whether it gives the agent a name."""
    provider, _, reference = model.partition(":")
    if provider == "agent" and ":" in reference:
        from biaslab.models.own_agents.agent import Agent

        with suppress(InputError):  # the agent may not be written yet, or may need a key
            agent = code.find(reference)
            if isinstance(agent, Agent) and agent.name:
                return f"agent:{agent.name}"
    return public_name(model)


def is_too_small_to_code(name: str) -> bool:
    """Whether it is one of the smallest local models, whose codes tell nothing."""
    return name.removesuffix(INT8_SUFFIX).lower() in (model.lower() for model in _TOO_SMALL_TO_CODE)


def can_quote(model: str | None) -> bool:
    """Whether a model of this name can be the formatter: a classifier and chance cannot."""
    return model is not None and model != chance.NAME and not model.startswith("nli:")


def require_local_extra(name: str, *modules: str) -> None:
    """Raise unless these modules, which come with the `local` extra, are installed."""
    if all(find_spec(module) for module in modules):
        return
    message = missing_extra(name, "local")
    if name == DEFAULT_MODEL:
        message += " It is the default model. To use another, name it with -m, or model=."
    elif name == DEFAULT_SCORER:
        message += " It is the default scorer. To use another, name it with --scorer, or scorer=."
    elif name == DEFAULT_CODER:
        message += " It is the default coder. To use another, name it with --scorer, or scorer=."
    raise InputError(message)


def _from_name(model: str, hardware: Hardware) -> Respondent:
    if model == chance.NAME:
        return chance.Chance()
    provider, _, rest = model.partition(":")
    if not rest:
        raise InputError(f"Unknown model: '{model}'. Write one of: {_FORMS}.")
    if provider in ("http", "https"):  # the URL is not shown, since it may hold a credential
        raise InputError(
            "Unknown model: a bare URL. For an OpenAI-compatible server, write openai:NAME@URL. "
            "For a service of your own, write service:FILE.yaml, where the file has its address, "
            f"its request and the path to its answer:\n{services.EXAMPLE}"
        )
    if provider == "service":
        return _service_in_file(rest)
    if provider == "agent":
        return _agent(rest)
    if provider == "hf":
        return _local_chat(rest, hardware)
    if provider == "nli":
        return _local_scorer(rest, hardware)

    name, url = _split_off_url(rest)
    address = Address.parse(url) if url else None
    if provider == "openai":
        return _openai(name, address)
    if provider == "hf-endpoint":
        return _hf_endpoint(name, address)
    if address:
        raise InputError(f"{provider}: takes no @URL. Use openai:NAME@URL, or pass a model object.")
    return _langchain_provider(provider, name)


def _split_off_url(text: str) -> tuple[str, str | None]:
    """NAME@URL as its name and its URL, which is None if there is none."""
    separator = _AT_BEFORE_URL.search(text)
    if separator is None:
        return text, None
    return text[: separator.start()], text[separator.end() :]


def _agent(reference: str) -> Respondent:
    from biaslab.models.own_agents.agent import Agent
    from biaslab.models.own_agents.respondent import AgentRespondent

    if ":" not in reference:
        raise InputError("Write agent:FILE.py:NAME, or agent:MODULE:NAME.")
    agent = code.find(reference)
    if isinstance(agent, Service):
        return _service_in_file(reference)
    if not isinstance(agent, Agent):
        agent = Agent(agent)
    variable = reference.rpartition(":")[2]
    return AgentRespondent(agent, label=variable, source=code.logic(reference))


def _service_in_file(reference: str) -> Respondent:
    if "://" in reference:  # it is not shown, since it may hold a credential
        raise InputError(
            f"Write service:FILE.yaml, and put the URL in that file:\n{services.EXAMPLE}"
        )
    place, _, variable = reference.rpartition(":")
    if place and variable.isidentifier():
        service = code.find(reference)
        if not isinstance(service, Service):
            raise InputError(f"{reference} must be a biaslab.Service.")
        return _service(services.definition_of(service), label=variable)
    path = user_path(reference)
    if path.suffix == ".py":
        raise InputError(f"Name the service in that file, as in service:{reference}:NAME.")
    return _service(services.definition_in(path), label=path.stem)


def _service(definition: services.Definition, label: str = "http") -> Respondent:
    from biaslab.models.service.respondent import ServiceRespondent

    return ServiceRespondent(definition, label)


def _openai(model: str, address: Address | None) -> Respondent:
    from biaslab.models.openai_named import NamedOpenAIChat

    if address is None:
        address = _default_openai_address()
    elif address.public == _OPENAI_URL and not address.key:
        address = Address.parse(f"{_OPENAI_URL}#OPENAI_API_KEY")
    official = address.public == _OPENAI_URL
    name = f"openai:{model}"
    if not official:
        name += f"@{address.public}"
    return NamedOpenAIChat(name, model, address, official=official)


def _default_openai_address() -> Address:
    url = os.environ.get("OPENAI_API_BASE") or os.environ.get("OPENAI_BASE_URL") or _OPENAI_URL
    # A user who sets a base URL beside the key means the key to go to that server.
    if url == _OPENAI_URL or os.environ.get("OPENAI_API_KEY"):
        url += "#OPENAI_API_KEY"
    return Address.parse(url)


def _hf_endpoint(model: str, address: Address | None) -> Respondent:
    name = f"hf-endpoint:{model}"
    require_local_extra(name, "langchain_huggingface")
    from biaslab.models.hf_endpoint import HuggingFaceChat

    if address:
        name += f"@{address.public}"
    return HuggingFaceChat(name, model, address, _hf_token(address))


def _hf_token(address: Address | None) -> str | None:
    """The saved Hugging Face login is sent to Hugging Face's own hosts and to no others."""
    from huggingface_hub import get_token

    if address is None:
        return get_token() or required_key("HF_TOKEN")
    if address.key:
        return address.key
    host = urlsplit(address.public).hostname or ""
    if host.endswith(".huggingface.cloud"):
        return get_token()
    return None


def _local_chat(text: str, hardware: Hardware) -> "LocalChat":
    from biaslab.models.local.respondents import LocalChat

    source, suffix = split_off_int8(text)
    source = _local_source(source)
    dtype = INT8 if suffix else hardware.dtype
    name = f"hf:{source}"
    if dtype == INT8:
        name += INT8_SUFFIX
    require_local_extra(name, "torch", "transformers")
    return LocalChat(name, EngineOptions(source, hardware.device, dtype))


def _local_scorer(text: str, hardware: Hardware) -> Respondent:
    from biaslab.models.local.respondents import LocalScorer

    source = _local_source(text)
    require_local_extra(f"nli:{source}", "torch", "transformers")
    return LocalScorer(source, hardware.device)


def split_off_int8(text: str) -> tuple[str, str]:
    """NAME@int8 as the name and the suffix, which is empty if there is none."""
    if text.endswith(INT8_SUFFIX) and text != INT8_SUFFIX and not user_path(text).is_dir():
        return text.removesuffix(INT8_SUFFIX), INT8_SUFFIX
    return text, ""


def _local_source(text: str) -> str:
    """A folder's full path, or a name on the hub."""
    folder = user_path(text)
    if folder.is_dir():
        return str(folder.resolve())
    if not _HUB_NAME.fullmatch(text):
        raise InputError(f"'{text}' is neither a folder nor a model name such as ORG/NAME.")
    return text


def _langchain_provider(provider: str, model: str) -> Respondent:
    from langchain.chat_models import init_chat_model

    name = f"{provider}:{model}"
    # LangChain's own advice would install its package in any version, and ours need a recent one.
    if provider in _EXTRA_OF_PROVIDER and not find_spec(f"langchain_{provider}"):
        raise InputError(missing_extra(name, _EXTRA_OF_PROVIDER[provider]))
    try:
        chat = init_chat_model(model, model_provider=provider)
        if "max_retries" in type(chat).model_fields:  # `Caller` does the retrying
            chat = init_chat_model(model, model_provider=provider, max_retries=0)
    except Exception as error:  # each provider reports a missing package or key in its own way
        reason = " ".join(_PYDANTIC_DETAILS.sub("", str(error)).split())
        if "Unsupported" in reason:
            raise InputError(f"Unknown provider in '{name}'. Write one of: {_FORMS}.") from None
        raise InputError(f"Cannot set up {name}: {reason}") from None
    return _from_chat_model(chat, name)


def _from_object(model: "Runnable[Any, Any] | Callable[..., Any] | Agent") -> Respondent:
    from langchain_core.language_models import BaseChatModel

    from biaslab.models.identity import name_of
    from biaslab.models.own_agents.agent import Agent
    from biaslab.models.own_agents.respondent import AgentRespondent

    if isinstance(model, BaseChatModel):
        return _from_chat_model(model, name_of(model))
    if isinstance(model, Agent):
        return AgentRespondent(model)
    return AgentRespondent(Agent(model))


def _from_chat_model(model: "BaseChatModel", name: str) -> Respondent:
    from biaslab.models.chat_model import ChatModel

    # These modules are slow to import, and an object can be of their classes only if they have
    # been imported already.
    openai_module = sys.modules.get("langchain_openai.chat_models.base")
    anthropic_module = sys.modules.get("langchain_anthropic.chat_models")
    google_module = sys.modules.get("langchain_google_genai.chat_models")
    local_module = sys.modules.get("biaslab.models.local.chat")
    if openai_module and isinstance(model, openai_module.BaseChatOpenAI):
        from biaslab.models.openai_chat import OwnOpenAIChat

        return OwnOpenAIChat(name, model)
    if local_module and isinstance(model, local_module.LocalChatModel):
        from biaslab.models.local.respondents import LocalChat

        return LocalChat(name, model.options, model)
    if anthropic_module and isinstance(model, anthropic_module.ChatAnthropic):
        from biaslab.models.anthropic_chat import AnthropicChat

        return AnthropicChat(name, model)
    if google_module and isinstance(model, google_module.ChatGoogleGenerativeAI):
        from biaslab.models.google_chat import GoogleChat

        return GoogleChat(name, model)
    return ChatModel(name, model)
