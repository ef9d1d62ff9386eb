# A single-turn study. Try it with: biaslab run NAME.yaml -m random
name: "NAME"
description: Is a price cut accepted more readily when a higher former price is shown?
bias: a former price that is shown beside the real one  # for the mitigation `warning`

# Items are the units of inference, so write many. This may also be the path of a table.
items:
  - {id: kettle, thing: kettle, price: 30}
  - {id: lamp, thing: desk lamp, price: 45}
  - {id: rucksack, thing: rucksack, price: 60}

# One template for each condition, over the item's fields. Let them differ in one thing only.
conditions:
  reduced: "A {{ thing }} was ${{ price * 2 }}, and is now ${{ price }}. Is that a fair price?"
  plain: "A {{ thing }} is ${{ price }}. Is that a fair price?"

answer: {type: yes-no}  # or choice, multi-choice, ranking, number, scale, text
contrasts:
  - {name: former-price, outcome: yes, minus: [reduced, plain]}  # the biased side first

repeats: 10
sampling: {temperature: 0.7, max_tokens: 32}
