# The first design, which runs as premise-order@1. Stored runs depend on it, so it must not change.
name: premise-order
description: >-
  Is a syllogism judged correctly less often when its premises are swapped?
bias: the order in which the premises are given
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  normal: &prompt |-
    {%- set one, two = (premise_1, premise_2) if condition == 'normal' else (premise_2, premise_1) %}
    {%- if wording == 1 -%}
    {{ setting }}, {{ one }}, and {{ two }}. Does it follow logically that {{ conclusion }}?
    {%- elif wording == 2 -%}
    {{ setting }}, two things are true.
    1. {{ one | capitalize }}.
    2. {{ two | capitalize }}.
    Must it then be true that {{ conclusion }}?
    {%- elif wording == 3 -%}
    {{ setting }}, we know that {{ one }}. We also know that {{ two }}. Someone concludes that {{ conclusion }}. Is that argument valid?
    {%- endif %}
  reversed: *prompt
answer: {type: yes-no}
measures:
  correct: "{{ 'yes' if value == valid else 'no' }}"
summaries:
  - {name: correct, measure: correct, outcome: yes}
  - {name: says valid, outcome: yes}
contrasts:
  - name: premise-order
    pool: domain
    measure: correct
    outcome: yes
    minus: [normal, reversed]
    paper: {test: wald}
figures:
  - {kind: fingerprint}
