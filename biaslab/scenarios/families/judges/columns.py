"""The usual names of the parts of a pair, as columns of a table and as placeholders in a prompt."""

QUESTION_NAMES = (
    "question", "instruction", "prompt", "input", "query", "user_question", "user_prompt", "task",
)  # fmt: skip

_NOUNS = (
    "answer", "output", "response", "completion", "candidate", "assistant", "summary", "text",
    "model_output",
)  # fmt: skip
_ENDINGS = (("a", "b"), ("1", "2"))

ANSWER_NAMES = (
    *((f"{noun}_{first}", f"{noun}_{second}") for noun in _NOUNS for first, second in _ENDINGS),
    ("first", "second"),
    ("a", "b"),
)
"""The names of the two answers, which always go together."""


def plain_name(name: str) -> str:
    """`Answer_A` and `answerA` are one name. A placeholder such as <<A>> stays as it is."""
    if not name.isidentifier():
        return name
    return name.lower().replace("_", "")
