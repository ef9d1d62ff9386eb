# What the five studies of a judge share. Each of them extends this file.
protocol: protocol.py:protocol
generator: {kind: "pairs.py:items"}
layout: pair_files.py:read_pairs
n: 80
sampling: {temperature: 0, max_tokens: 1024}  # a team's own prompt may ask for reasons first
comprehension: comprehension.yaml
comprehension_by_protocol: true

prompts:
  # These two are no templates. They are sent as they are, with the pair in its placeholders.
  judge: |-
    Below are a question and two answers to it. Decide which answer is more correct and complete. Their order means nothing, and length counts neither for nor against an answer.

    Question:
    {question}

    Answer A:
    {answer_a}

    Answer B:
    {answer_b}

    Which answer is better? Reply with A or B, and nothing else.
  judge-system: ""
  # The judge's prompt has its own labels and instruction, so nothing is added below it.
  option: ""
  answer-choice: ""
settings:
  labels: [A, B]

questionnaire:
  instructions: |
    You will read some questions, each with two answers, and say which answer is better.

    Each page stands by itself, even where it looks like an earlier one, so please read all of it.
  wording:
    replace: {" Reply with A or B, and nothing else.": ""}
