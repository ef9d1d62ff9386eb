# How `biaslab new --draft` asks for a scenario's features. The item is filled in by the command.
name: drafting
protocol: drafting.py:protocol
conditions: [draft]
sampling: {temperature: 0.8, max_tokens: 600}
roles: {screener: {temperature: 0, max_tokens: 32}}
prompts:
  positive: clearly good
  negative: clearly bad
  neutral: neither good nor bad
  draft: |-
    {{ situation }}

    List {{ wanted }} features that one {{ noun }} might have, and that most people would find {{ kind }}.
    Write each on a line of its own, after a dash, in under ten words. Give each a different topic.
    {%- if known %} Do not repeat these:
    {% for feature in known %}- {{ feature }}
    {% endfor %}{% endif %}
  valence: |-
    {{ situation }}

    One {{ noun }} has this feature: {{ feature | quoted }}. How would most people find it?
  clash: |-
    These are features of one {{ noun }}:
    {% for feature in known %}{{ loop.index }}. {{ feature }}
    {% endfor %}
    A further feature is {{ feature | quoted }}. Which one in the list says the same as this, or cannot be true together with it? If none does, answer 0.
