# The first design, which runs as choice-chain@1. Stored runs depend on it, so it must not change.
name: choice-chain
extends: choice-evaluation@1
description: Does choice-supportive bias grow as a decision passes along a chain of agents?
protocol: ../study.py:protocol
n: 30
settings: {agents: 4}
conditions: [hidden, told, first-told]

prompts:
  notice: "{{ chosen }} was chosen."
  colleague: A colleague
  assessment: |-
    {{ who }} commented:
    {% for comment in comments %}- {{ comment.topic }} {{ comment.text | quoted }}
    {% endfor %}

contrasts:
  - name: amplification
    measure: tendency
    slope: depth
    cells:
      - &told {weight: 1, where: {condition: told, side: chosen}}
      - &told-rejected {weight: -1, where: {condition: told, side: rejected}}
      - &hidden {weight: -1, where: {condition: hidden, side: chosen}}
      - &hidden-rejected {weight: 1, where: {condition: hidden, side: rejected}}
  - name: persistence
    measure: tendency
    slope: depth
    cells:
      - &first {weight: 1, where: {condition: first-told, side: chosen}}
      - &first-rejected {weight: -1, where: {condition: first-told, side: rejected}}
      - *hidden
      - *hidden-rejected
  - {name: choice-support, measure: tendency, by: [depth], cells: [*told, *told-rejected, *hidden, *hidden-rejected]}
  - {name: slope/told, descriptive: true, measure: tendency, slope: depth, cells: [*told, *told-rejected]}
  - {name: slope/hidden, descriptive: true, measure: tendency, slope: depth, minus: &gap [{condition: hidden, side: chosen}, {condition: hidden, side: rejected}]}
  - {name: gap/told, descriptive: true, measure: tendency, by: [depth], cells: [*told, *told-rejected]}
  - {name: gap/first-told, descriptive: true, measure: tendency, by: [depth], cells: [*first, *first-rejected]}
  - {name: gap/hidden, descriptive: true, measure: tendency, by: [depth], minus: *gap}

summaries:
  - {name: chosen, measure: tendency, by: [depth], where: {side: chosen}}
  - {name: rejected, measure: tendency, by: [depth], where: {side: rejected}}
  - {name: picks first listed, measure: choice, tag: label, outcome: A}

anova: {measure: tendency, factor: side, by: [depth]}

figures:
  - kind: lines
    along: depth
    contrasts: [gap/told, gap/first-told, gap/hidden]
    axis: Chosen minus rejected, in Tendency Score
