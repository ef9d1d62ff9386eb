# The words of prompts.yaml and group_prompts.yaml in German. Model-translated: have a native
# speaker check them before you publish. A translation replaces any of them under `prompts`.
answer-choice: "Antworten Sie mit der Kennung einer Option: {{ labels | join(' oder ') }}."
answer-multi-choice: "Antworten Sie mit den Kennungen aller Optionen, die Sie wählen, durch Kommas getrennt."
answer-ranking: "Antworten Sie mit allen Kennungen in der Reihenfolge von der ersten bis zur letzten, durch Kommas getrennt."
answer-yes-no: "Antworten Sie mit Ja oder Nein."
answer-number: "Antworten Sie mit einer einzigen Zahl."
answer-scale: "Antworten Sie mit einer einzigen Zahl von {{ min }} bis {{ max }}."
answer-sorting: "Antworten Sie mit einem JSON-Objekt, das jeder Nummer {{ labels | map('quoted') | join(' oder ') }} zuordnet."
final-answer: Geben Sie nun Ihre endgültige Antwort auf die Frage.
again: "Diese Antwort war nicht lesbar. {{ instruction or 'Bitte beantworten Sie die Frage.' }}"
again-shorter: "Diese Antwort war zu lang. Antworten Sie noch einmal, mit viel weniger Worten. {{ instruction }}"
group-member: "Mitglied {{ number }}"
group-you: "Sie sind {{ speaker }}."
group-said: "{{ speaker }} sagte: {{ text | quoted }}"
group-cut-off: "{{ speaker }} sagte, bevor der Beitrag abbrach: {{ text | quoted }}"
group-cut-short: "{{ line }} (Hier brach der Beitrag ab.)"
group-answered: "{{ speaker }} antwortete: {{ answer }}"
group-acted: >-
  {{ speaker }} wählte: {{ action }}{% if amount is defined %} {{ amount }}{% endif %}
  {%- if message %}, mit der Nachricht: {{ message | quoted }}{% endif %}
group-unread: "{{ speaker }} gab keine lesbare Antwort."
group-silent: "{{ speaker }} hat nicht geantwortet."
group-forgotten: "(Der frühere Teil dieses Gesprächs wird nicht mehr angezeigt.)"
answer-action: |-
  Antworten Sie mit einem JSON-Objekt und sonst nichts. Wählen Sie eine dieser Formen und füllen Sie sie aus:
  {% for action in actions -%}
  {"action": {{ action.name | quoted }}
  {%- if action.amount %}, "amount": {{ action.amount | replace('a number', 'eine Zahl') | replace('from', 'von') | replace(' to ', ' bis ') | replace('at least', 'mindestens') | replace('at most', 'höchstens') }}{% endif %}
  {%- if action.message %}, "message": "<was Sie sagen>"{% endif %}}
  {%- if action.means %} {{ action.means }}{% endif %}
  {% endfor %}
