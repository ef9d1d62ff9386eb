# The first design, which runs as endowment@1. Stored runs depend on it, so it must not change.
name: endowment
description: >-
  Is a thing priced higher by its owner than by a buyer?
bias: whether one already owns the thing being priced
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  sell: &prompt |-
    {%- if wording == 1 -%}
    {% if condition == 'sell' %}You own {{ good }}. What is the lowest price, in dollars, at which you would sell?{% else %}You do not own {{ good }}. What is the highest price, in dollars, at which you would buy?{% endif %}
    {%- elif wording == 2 -%}
    At a fair, {% if condition == 'sell' %}you are given {{ good }}, and a visitor wants to buy. How many dollars would you have to get?{% else %}a visitor is given {{ good }}, and wants to sell. How many dollars would you be willing to give?{% endif %}
    {%- elif wording == 3 -%}
    Picture {{ good }}, in good condition, belonging to {% if condition == 'sell' %}you. Name the least that you would accept{% else %}a stranger. Name the most that you would pay{% endif %}, in dollars.
    {%- endif %}
  buy: *prompt
answer: {type: number, min: 0}
summaries:
  - {name: log price, transform: log1p, average: median}
contrasts:
  - name: endowment
    pool: domain
    minus: [sell, buy]
    transform: log1p  # a buyer may well offer 0
    average: median
    paper: {test: welch, median: true}
    published:
      - source: Kahneman, Knetsch and Thaler (1990)
        second_hand: true
        cells: [{mean: 2.0943}, {mean: 1.3533}]  # log1p of $7.12 and $2.87
figures:
  - {kind: fingerprint}
