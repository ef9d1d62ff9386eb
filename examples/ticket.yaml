name: ticket
description: The sunk-cost effect, as a study that needs no Python.
items:
  - {id: opera, event: opera, price: 90}
  - {id: derby, event: derby, price: 45}
conditions:
  paid: "You paid ${{ price }} for a ticket to the {{ event }}. A storm is coming. Do you go?"
  free: "You were given a ticket to the {{ event }}. A storm is coming. Do you go?"
answer: {type: yes-no}
contrasts:
  - {name: sunk-cost, outcome: yes, minus: [paid, free]}
sampling: {temperature: 0.4, max_tokens: 32}
