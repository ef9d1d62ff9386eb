"""Other tools on a file of prompts. hosted_models.py runs this in their own environment."""

import asyncio
import json
import sys
import tempfile
import time
from pathlib import Path
from typing import TypedDict

CONCURRENCY = 16


def inspect(url: str, prompts: list[str]) -> None:
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample

    with tempfile.TemporaryDirectory() as folder:
        task = Task(dataset=[Sample(input=prompt) for prompt in prompts])
        options = {"max_connections": CONCURRENCY, "log_dir": folder, "display": "none"}
        eval(
            task,
            model="openai-api/bench/bench",
            model_base_url=url,
            model_args={"api_key": "k"},
            **options,
        )


def langgraph(url: str, prompts: list[str]) -> None:
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, StateGraph

    class State(TypedDict):
        text: str

    async def answer(state: State) -> State:
        return {"text": (await model.ainvoke(state["text"])).text}

    model = ChatOpenAI(model="bench", base_url=url, api_key="k")
    graph = StateGraph(State).add_node(answer).add_edge(START, "answer").compile()
    asyncio.run(graph.abatch([{"text": p} for p in prompts], {"max_concurrency": CONCURRENCY}))


def lm_eval(url: str, prompts: list[str]) -> None:
    from lm_eval.api.instance import Instance
    from lm_eval.models.openai_completions import LocalChatCompletion

    model = LocalChatCompletion(
        f"{url}/chat/completions", model="bench", num_concurrent=CONCURRENCY
    )
    chats = (model.apply_chat_template([{"role": "user", "content": p}]) for p in prompts)
    options = {"do_sample": True, "temperature": 0.4, "max_gen_toks": 32}
    model.generate_until(
        [Instance("generate_until", {}, (chat, options), 0) for chat in chats], True
    )


if __name__ == "__main__":
    name, url, file = sys.argv[1:]
    globals()[name](url, json.loads(Path(file).read_text()))
    print(time.time())
