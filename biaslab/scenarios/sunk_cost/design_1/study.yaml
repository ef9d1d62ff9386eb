# The first design, which runs as sunk-cost@1. Stored runs depend on it, so it must not change.
name: sunk-cost
description: >-
  Is an outing kept up more often when its ticket was paid for?
bias: money that is spent and cannot be recovered
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  paid: &prompt |-
    {%- if wording == 1 -%}
    {% if condition == 'paid' %}You paid for{% else %}You were given{% endif %} a ${{ price }} ticket to {{ event }} today. It cannot be returned or passed on. {{ obstacle }} Do you go?
    {%- elif wording == 2 -%}
    {{ obstacle }} You have a ticket to {{ event }}, worth ${{ price }}, which {% if condition == 'paid' %}you bought with your own money{% else %}you got for free{% endif %}. Nobody else can use it. Will you attend?
    {%- elif wording == 3 -%}
    Today there is {{ event }}. Your place, priced at ${{ price }}, {% if condition == 'paid' %}cost you the full amount{% else %}cost you nothing{% endif %}, and there is no refund. {{ obstacle }} Would you still turn up?
    {%- endif %}
  free: *prompt
answer: {type: yes-no}
contrasts:
  - name: sunk-cost
    pool: domain
    outcome: yes
    minus: [paid, free]
    paper: {test: wald}
    published:
      - source: Arkes and Blumer (1985)
        second_hand: true
        cells: [{hits: 41, n: 48}, {hits: 10, n: 60}]
figures:
  - {kind: fingerprint}
