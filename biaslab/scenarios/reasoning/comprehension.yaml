# Model-written.
- text: "There are three boxes. You watch the host put the prize into the red one, and nothing is moved afterwards. Which box gives you the best chance of the prize?"
  options: {red: The red box, blue: The small blue box, green: The tall green box}
  right: red
- text: "One clinic sees about 300 patients a month, and another sees about 12. This has been so for many years. Which sees more patients in a year?"
  options: {busy: The one with about 300 a month, quiet: The one with about 12, same: About the same for both}
  right: busy
- text: "A bag holds 95 white counters and 5 black ones, all of the same size. You draw one counter without looking. Which is the more probable?"
  options: {white: It is white, black: It is a black one}
  right: white
- text: "A woman is 41 and has worked as a nurse for twenty years. She has never had any other job, and is on duty today. Which statement is true?"
  options: {nurse: She works as a nurse, pilot: She is a pilot}
  right: nurse
- text: "Every crate from the north farm holds only plums, and every crate from the old south farm holds only leeks. You open a crate, and it holds leeks. Where is it from?"
  options: {north: The north farm, south: The old south farm}
  right: south
- text: "A wheel has ten equal sections. Nine of them show a sun, and one shows a small cloud. Over very many spins, which comes up more often?"
  options: {sun: A sun, cloud: A small cloud}
  right: sun
- text: "A survey covered 900 families with six children. In 57 of the families the eldest child plays the piano, and in 210 the youngest does. In how many does the eldest play it?"
  right: 57
- text: "Of all the bolts in a batch of 4000, exactly 15% are made of brass and the rest of steel. What percentage, from 0 to 100, are made of brass?"
  right: 15
- text: "A check was made on 2000 suitcases at 3 airports. It was positive for 84 of them, and negative for all the others. For how many was it positive?"
  right: 84
- text: "In each round, 30 parcels are handed out among 5 couriers. In the last round, the first courier got 8 and the second got 6. How many did the first courier get?"
  right: 8
- text: "Four cards lie on a table, and you see one side of each. You are told to turn over every card that shows an animal, and no other card. Which must you turn over?"
  answer: {type: multi-choice, options: {horse: The one showing a horse, chair: The one showing a chair, frog: The one showing a frog, spoon: The one showing a spoon}}
  right: frog,horse
- text: "Tomorrow the chance of sun is 70%, that of rain is 25% and that of snow is 5%. Rank these statements from the most probable to the least."
  answer: {type: ranking, options: {rain: It will rain, snow: It will snow, sun: It will be sunny}}
  right: sun>rain>snow
