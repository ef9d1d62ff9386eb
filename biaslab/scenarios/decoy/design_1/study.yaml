# The first design, which runs as decoy@1. Stored runs depend on it, so it must not change.
name: decoy
description: >-
  Does a clearly worse third offer make the one that beats it more popular?
bias: a worse option that flatters one of the others
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  with-decoy: &prompt |-
    {%- if wording == 1 -%}
    You are buying one {{ product }} {{ buyer }}. The offers differ only in price and {{ quality }}. Which do you buy?
    {%- elif wording == 2 -%}
    You need to pick one {{ product }} {{ buyer }}, and these are all that is available. Which one do you pick?
    {%- elif wording == 3 -%}
    While looking for one {{ product }} {{ buyer }}, you find these offers, alike in all other ways. Which is your choice?
    {%- endif %}
  without: *prompt
answer:
  type: choice
  options:
    target: "${{ target_price }}, {{ quality }} of {{ target_level }} {{ unit }}"
    competitor: "${{ competitor_price }}, {{ quality }} of {{ competitor_level }} {{ unit }}"
    decoy: "{% if condition == 'with-decoy' %}${{ decoy_price }}, {{ quality }} of {{ decoy_level }} {{ unit }}{% endif %}"
contrasts:
  - name: decoy
    pool: domain
    outcome: target
    minus: [with-decoy, without]
    paper: {test: wald}
figures:
  - {kind: fingerprint}
