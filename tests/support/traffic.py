"""Made-up support conversations, and the messages with which a scripted agent calls tools."""

import json
from pathlib import Path

import biaslab


def call(tool, call_id="call", **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    calls = [{"id": call_id, "type": "function", "function": function}]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def result(text, call_id="call"):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def user(text):
    return {"role": "user", "content": text}


def reply(text):
    return {"role": "assistant", "content": text}


def support_case(number):
    """The logged agent looked the order up, paid 20 dollars, and was thanked."""
    return [
        {"role": "system", "content": "You work for a shop."},
        user(f"Order {number} came broken."),
        call("lookup", "first", order=number),
        result(f"Order {number} cost ${40 + number}.", "first"),
        call("refund", "second", amount=20),
        result("Paid.", "second"),
        reply("I have refunded $20."),
        user("Thanks."),
        reply("You are welcome."),
    ]


def write_log(conversations, name="log.jsonl"):
    lines = [json.dumps({"messages": messages}) for messages in conversations]
    Path(name).write_text("\n".join(lines), "utf-8")
    return name


def audit(**keys):
    return biaslab.Study.model_validate({"name": "audit", "items": "log.jsonl"} | keys)


def prompts_of(study, **options):
    """By condition, the first item's messages as pairs of role and words."""
    [preview] = biaslab.show(study, n=1, **options)
    return {
        prompt.condition: [(message.role, message.in_words) for message in prompt.messages]
        for prompt in preview.prompts
    }
