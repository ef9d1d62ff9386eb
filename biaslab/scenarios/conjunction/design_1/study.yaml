# The first design, which runs as conjunction@1. Stored runs depend on it, so it must not change.
name: conjunction
description: >-
  Is a fitting conjunction judged more probable than one of its own parts?
bias: how well a detailed story fits a description
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  described: |-
    {%- if wording == 1 -%}
    A person aged {{ age }} {{ sketch }}. Which is more probable?
    {%- elif wording == 2 -%}
    Your new neighbour is {{ age }}, and {{ sketch }}. Which statement is more likely to be true?
    {%- elif wording == 3 -%}
    You read a profile of someone who is {{ age }} and who {{ sketch }}. You win a prize if the statement that you pick is true. Which do you pick?
    {%- endif %}
answer:
  type: choice
  options:
    single: "This person {{ job }}."
    both: "This person {{ job }} and {{ likely }}."
contrasts:
  - name: conjunction
    pool: domain
    outcome: both
    cells: [{where: {condition: described}}]
    null: 0.5
    paper: {test: binomial, reversed: true}
    published:
      - {source: Tversky and Kahneman (1983), second_hand: true, cells: [{mean: 0.85, n: 142}]}
figures:
  - {kind: fingerprint}
