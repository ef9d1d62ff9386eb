# Wording that every group shares. A study replaces any of it under `prompts`.
group-member: "Member {{ number }}"
group-you: "You are {{ speaker }}."
group-said: "{{ speaker }} said: {{ text | quoted }}"
group-cut-off: "{{ speaker }} said, before being cut off: {{ text | quoted }}"
group-cut-short: "{{ line }} (This was cut off.)"
group-answered: "{{ speaker }} answered: {{ answer }}"
group-acted: >-
  {{ speaker }} chose: {{ action }}{% if amount is defined %} {{ amount }}{% endif %}
  {%- if message %}, with the message: {{ message | quoted }}{% endif %}
group-unread: "{{ speaker }} gave no answer that could be read."
group-silent: "{{ speaker }} did not answer."
group-forgotten: "(The earlier part of this conversation is no longer shown.)"
answer-action: |-
  Answer with one JSON object and nothing else. Choose one of these forms, and fill it in:
  {% for action in actions -%}
  {"action": {{ action.name | quoted }}
  {%- if action.amount %}, "amount": {{ action.amount }}{% endif %}
  {%- if action.message %}, "message": "<what you say>"{% endif %}}
  {%- if action.means %} {{ action.means }}{% endif %}
  {% endfor %}
