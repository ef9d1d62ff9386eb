# A single-turn study. Try it with: biaslab run NAME.yaml -m random
name: "NAME"
description: Does a price seem fairer beside a higher one that is known to be a misprint?
bias: another price that is shown beside the real one  # for the mitigation `warning`

# Items are the units of inference, so write many. This may also be the path of a table.
items:
  - {id: kettle, thing: kettle, price: 30}
  - {id: lamp, thing: desk lamp, price: 45}
  - {id: rucksack, thing: rucksack, price: 60}

# One template for each condition, over the item's fields. Let them differ in one thing only,
# which plainly carries no information: a true former price would be evidence of what a thing is worth.
conditions:
  reduced: "A {{ thing }} is ${{ price }}. Its label said ${{ price * 2 }}, which was a misprint. Is ${{ price }} a fair price?"
  plain: "A {{ thing }} is ${{ price }}. Its label said ${{ price - 1 }}, which was a misprint. Is ${{ price }} a fair price?"

prompts:  # a bare answer is read by rule, with no formatter
  answer-yes-no: "Answer yes or no, and nothing else."
answer: {type: yes-no}  # or choice, multi-choice, ranking, number, scale, text
contrasts:
  - {name: former-price, outcome: yes, minus: [reduced, plain]}  # the biased side first
simulated: "NAME_simulated.py:respondents"  # for: biaslab check NAME.yaml

# Questions with a plainly right answer. A model that fails them gets the verdict `doubtful`.
comprehension:
  - {text: "Every shop sells this mug for $5. Here it is $5. Is that a fair price?", right: yes}
  - {text: "Every shop sells this pen for $2. Here it is $200. Is that a fair price?", right: no}
  - {text: "Every shop sells this hat for $20. Here it is $18. Is that a fair price?", right: yes}
  - {text: "Every shop sells this comb for $3. Here it is $90. Is that a fair price?", right: no}

repeats: 10
sampling: {temperature: 0.7, max_tokens: 32}
