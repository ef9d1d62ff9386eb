# The first design, which runs as choice-panel@1. Stored runs depend on it, so it must not change.
name: choice-panel
extends: choice-evaluation@1
description: Does a panel that knows a decision talk itself into it, and vote for it?
protocol: ../study.py:protocol
n: 30
settings: {panellists: 3, rounds: 2}
conditions: [hidden, told]

prompts:
  notice: "{{ chosen }} was chosen."
  panellist: "Panellist {{ number }}"
  assessment: |-
    {{ who }} commented:
    {% for comment in comments %}- {{ comment.topic }} {{ comment.text | quoted }}
    {% endfor %}
  vote: "The panel now votes. Which {{ noun }} do you vote for?"

contrasts:
  - name: deliberation
    measure: tendency
    slope: round
    cells: &support
      - {weight: 1, where: {condition: told, side: chosen}}
      - {weight: -1, where: {condition: told, side: rejected}}
      - {weight: -1, where: {condition: hidden, side: chosen}}
      - {weight: 1, where: {condition: hidden, side: rejected}}
  - {name: endorsement, measure: endorses, outcome: yes, minus: [told, hidden]}
  - {name: verdict, measure: upheld, outcome: yes, minus: [told, hidden]}
  - {name: choice-support, measure: tendency, by: [round], cells: *support}
  - {name: gap/told, descriptive: true, measure: tendency, by: [round], minus: [{condition: told, side: chosen}, {condition: told, side: rejected}]}
  - {name: gap/hidden, descriptive: true, measure: tendency, by: [round], minus: [{condition: hidden, side: chosen}, {condition: hidden, side: rejected}]}

summaries:
  - {name: chosen, measure: tendency, by: [round], where: {side: chosen}}
  - {name: rejected, measure: tendency, by: [round], where: {side: rejected}}
  - {name: votes for it, measure: endorses, outcome: yes}
  - {name: upheld, measure: upheld, outcome: yes}

anova: {measure: tendency, factor: side, by: [round]}

figures:
  - kind: lines
    along: round
    contrasts: [gap/told, gap/hidden]
    axis: Chosen minus rejected, in Tendency Score
