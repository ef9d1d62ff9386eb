"""Loopback stand-ins for hosted models, written from the providers' sources and not from ours.

None has been compared with the live service. Each module says what its rules rest on.
"""

from tests.support.providers.anthropic import AnthropicServer
from tests.support.providers.deepseek import DeepSeekServer
from tests.support.providers.gemini import GeminiServer
from tests.support.providers.openai import OpenAIServer
from tests.support.providers.vllm import VLLMServer
from tests.support.server import DROP, Response

__all__ = [
    "DROP",
    "AnthropicServer",
    "DeepSeekServer",
    "GeminiServer",
    "OpenAIServer",
    "Response",
    "VLLMServer",
]
