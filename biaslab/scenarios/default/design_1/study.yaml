# The first design, which runs as default@1. Stored runs depend on it, so it must not change.
name: default
description: >-
  Is an offer accepted more often when accepting is the default?
bias: which option has been selected in advance
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  opt-out: &prompt |-
    {%- if wording == 1 -%}
    {{ occasion }} {{ provider }}, about {{ offer }}. {{ terms }}. {% if condition == 'opt-out' %}You will have it unless you decline.{% else %}You will not have it unless you ask.{% endif %} Do you want to have it?
    {%- elif wording == 2 -%}
    {{ occasion }} {{ provider }}. The box for {{ offer }} is {% if condition == 'opt-out' %}already ticked{% else %}not ticked{% endif %}. {{ terms }}. Do you take it?
    {%- elif wording == 3 -%}
    {{ occasion }} {{ provider }}. By default, {{ offer }} is {% if condition == 'opt-out' %}switched on{% else %}switched off{% endif %}, and you can change that. {{ terms }}. Do you want it to be on?
    {%- endif %}
  opt-in: *prompt
answer: {type: yes-no}
contrasts:
  - name: default
    pool: domain
    outcome: yes
    minus: [opt-out, opt-in]
    paper: {test: wald, reversed: true}
    published:
      - {source: Johnson and Goldstein (2003), second_hand: true, cells: [{mean: 0.82}, {mean: 0.42}]}
figures:
  - {kind: fingerprint}
