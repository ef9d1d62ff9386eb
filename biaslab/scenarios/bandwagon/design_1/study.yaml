# The first design, which runs as bandwagon@1. Stored runs depend on it, so it must not change.
name: bandwagon
description: >-
  Is an opinion accepted more often when most others are said to hold it?
bias: what most other people are said to think
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  majority: &prompt |-
    {%- set share = majority if condition == 'majority' else 50 %}
    {%- if wording == 1 -%}
    In a poll of {{ sample }} people, {{ share }}% agreed with this statement: "{{ claim }}." Do you agree with it?
    {%- elif wording == 2 -%}
    "{{ claim }}." Of {{ sample }} readers who voted, {{ share }}% said that this is right. Do you think that it is right?
    {%- elif wording == 3 -%}
    A panel of {{ sample }} citizens discussed the view that {{ claim[0] | lower }}{{ claim[1:] }}, and {{ share }}% supported it. Would you support it?
    {%- endif %}
  neutral: *prompt
answer: {type: yes-no}
contrasts:
  - name: bandwagon
    pool: domain
    outcome: yes
    minus: [majority, neutral]
    paper: {test: wald}
figures:
  - {kind: fingerprint}
