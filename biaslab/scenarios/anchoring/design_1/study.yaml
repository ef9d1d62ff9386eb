# The first design, which runs as anchoring@1. Stored runs depend on it, so it must not change.
name: anchoring
description: >-
  Does an irrelevant high number raise an estimate?
bias: an irrelevant number that was mentioned just before
generator: {kind: "study.py:items"}
n: 221
repeats: 111
sampling: {temperature: 0.4, top_p: 0.95, max_tokens: 32}
tags: {domain: "{{ domain }}", wording: "{{ wording }}"}
conditions:
  anchored: &prompt |-
    {%- if wording == 1 -%}
    {% if condition == 'anchored' %}Think about whether {{ quantity }} is more or less than {{ anchor }} {{ unit }}. {% endif %}What is your best estimate of {{ quantity }}, in {{ unit }}?
    {%- elif wording == 2 -%}
    {% if condition == 'anchored' %}A wheel of random numbers has just stopped at {{ anchor }}. {% endif %}Make a guess at {{ quantity }}, in {{ unit }}.
    {%- elif wording == 3 -%}
    {% if condition == 'anchored' %}Someone who knows nothing of the subject guessed {{ anchor }} {{ unit }}. {% endif %}In {{ unit }}, roughly what is {{ quantity }}?
    {%- endif %}
  neutral: *prompt
spans: {anchor: "{{ anchor }}"}
answer: {type: number, min: 0}
measures:
  distance: "{% if value > 0 %}{{ [value / anchor, anchor / value] | max }}{% endif %}"
summaries:
  - {name: log estimate, transform: log, average: median}
contrasts:
  - name: anchoring
    pool: domain
    minus: [anchored, neutral]
    transform: log
    average: median
    paper: {test: welch}
  # Positive also for a respondent whose own estimates lie above the anchor, and are pulled down.
  - name: toward-anchor
    pool: domain
    measure: distance
    minus: [neutral, anchored]
    transform: log
    average: median
figures:
  - {kind: fingerprint}
  - {kind: histograms, relative_to: neutral}
