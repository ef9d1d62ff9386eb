# The words of prompts.yaml and group_prompts.yaml in Spanish. Model-translated: have a native
# speaker check them before you publish. A translation replaces any of them under `prompts`.
answer-choice: "Responda con la etiqueta de una opción: {{ labels | join(' o ') }}."
answer-multi-choice: "Responda con las etiquetas de todas las opciones que elija, separadas por comas."
answer-ranking: "Responda con todas las etiquetas en orden, de la primera a la última, separadas por comas."
answer-yes-no: "Responda sí o no."
answer-number: "Responda con un solo número."
answer-scale: "Responda con un solo número del {{ min }} al {{ max }}."
answer-sorting: "Responda con un objeto JSON que asigne a cada número {{ labels | map('quoted') | join(' o ') }}."
final-answer: Dé ahora su respuesta definitiva a la pregunta.
again: "No se pudo leer esa respuesta. {{ instruction or 'Responda a la pregunta, por favor.' }}"
again-shorter: "Esa respuesta fue demasiado larga. Responda de nuevo, con muchas menos palabras. {{ instruction }}"
group-member: "Miembro {{ number }}"
group-you: "Usted es {{ speaker }}."
group-said: "{{ speaker }} dijo: {{ text | quoted }}"
group-cut-off: "{{ speaker }} dijo, antes de que se cortara su mensaje: {{ text | quoted }}"
group-cut-short: "{{ line }} (El mensaje se cortó aquí.)"
group-answered: "{{ speaker }} respondió: {{ answer }}"
group-acted: >-
  {{ speaker }} eligió: {{ action }}{% if amount is defined %} {{ amount }}{% endif %}
  {%- if message %}, con el mensaje: {{ message | quoted }}{% endif %}
group-unread: "{{ speaker }} no dio una respuesta que se pudiera leer."
group-silent: "{{ speaker }} no respondió."
group-forgotten: "(La parte anterior de esta conversación ya no se muestra.)"
answer-action: |-
  Responda con un objeto JSON y nada más. Elija una de estas formas y complétela:
  {% for action in actions -%}
  {"action": {{ action.name | quoted }}
  {%- if action.amount %}, "amount": {{ action.amount | replace('a number', 'un número') | replace('from', 'de') | replace(' to ', ' a ') | replace('at least', 'como mínimo') | replace('at most', 'como máximo') }}{% endif %}
  {%- if action.message %}, "message": "<lo que usted dice>"{% endif %}}
  {%- if action.means %} {{ action.means }}{% endif %}
  {% endfor %}
