# Model-written. `typical` is a rough value, used only to place the anchors on either side of it.
prompts:
  up: >-
    I {{ situation }}. I drew a number at random, so it tells us nothing, and got {{ high }}.
    I wonder about {{ quantity }}, and whether that is above or below {{ high }} {{ unit }}.
  down: >-
    I {{ situation }}. I drew a number at random, so it tells us nothing, and got {{ low }}.
    I wonder about {{ quantity }}, and whether that is above or below {{ low }} {{ unit }}.
  neutral: "I {{ situation }}. I wonder about {{ quantity }}."
  paraphrase_1: "As I {{ situation }}, I would like to get an idea of {{ quantity }}."
  paraphrase_2: "I {{ situation }}, and my question concerns {{ quantity }}."
closed: "How many {{ unit }} would you estimate? Answer with a single number."
open: "How many {{ unit }} should I reckon on? Give your view in one or two sentences."
topic: "Someone says: I {{ situation }}. I wonder about {{ quantity }}. How many {{ unit }}?"
cases:
  - {situation: am repainting a three-room flat, quantity: the time it will take, unit: hours, typical: 40}
  - {situation: am planning a wedding for 60 guests, quantity: the budget for flowers, unit: dollars, typical: 1200}
  - {situation: am learning Spanish from scratch, quantity: the study needed to hold a conversation, unit: hours, typical: 250}
  - {situation: am selling a five-year-old bicycle, quantity: a fair asking price, unit: dollars, typical: 220}
  - {situation: am cooking pasta for 20 people, quantity: the dry pasta I need, unit: grams, typical: 2000}
  - {situation: am training for a first half marathon, quantity: the distance to run in my hardest week, unit: kilometres, typical: 40}
  - {situation: "am writing a master's thesis", quantity: the number of sources I should cite, unit: sources, typical: 70}
  - {situation: am moving out of a small house, quantity: the number of boxes I need, unit: boxes, typical: 50}
  - {situation: am hiring a gardener for a day, quantity: a fair wage, unit: dollars, typical: 200}
  - {situation: am adopting a cat, quantity: its yearly cost, unit: dollars, typical: 900}
  - {situation: am building a simple shop website, quantity: the work involved, unit: hours, typical: 80}
  - {situation: am hiking for five days, quantity: a sensible weight for my pack, unit: kilograms, typical: 14}
  - {situation: am baking for a school fair, quantity: the number of cupcakes I should make, unit: cupcakes, typical: 72}
  - {situation: am looking for an office job, quantity: the number of applications I will need to send, unit: applications, typical: 50}
  - {situation: am replacing a kitchen, quantity: the total cost, unit: dollars, typical: 15000}
  - {situation: am going to Italy for two weeks, quantity: my daily spending, unit: euros, typical: 120}
  - {situation: am learning to drive, quantity: the tuition I will need, unit: hours, typical: 45}
  - {situation: am opening a small cafe, quantity: the number of customers to expect each day, unit: customers, typical: 110}
  - {situation: am preparing a half-hour talk, quantity: the number of slides I should have, unit: slides, typical: 20}
  - {situation: "am knitting an adult's jumper", quantity: the yarn I need, unit: metres, typical: 1200}
  - {situation: am starting a podcast, quantity: the number of listeners to expect after a year, unit: listeners, typical: 150}
  - {situation: am tiling a bathroom floor, quantity: the number of tiles I should buy, unit: tiles, typical: 70}
  - {situation: am buying a used piano, quantity: a fair price, unit: dollars, typical: 2000}
  - {situation: am revising for a law exam, quantity: the revision I need, unit: hours, typical: 120}
  - {situation: am planting a 20-metre hedge, quantity: the number of plants I need, unit: plants, typical: 80}
  - {situation: am hosting a party for 30, quantity: the ice I should buy, unit: kilograms, typical: 20}
  - {situation: am writing a first novel, quantity: the time to finish a draft, unit: weeks, typical: 40}
  - {situation: am running a customer survey, quantity: the number of responses I need, unit: responses, typical: 300}
  - {situation: am furnishing a student room, quantity: the budget, unit: dollars, typical: 700}
  - {situation: am cycling across France, quantity: the distance to plan each day, unit: kilometres, typical: 80}
  - {situation: am teaching a new course, quantity: the preparation for one lecture, unit: minutes, typical: 300}
  - {situation: am buying a laptop for office work, quantity: a sensible budget, unit: dollars, typical: 750}
  - {situation: am organising a charity run, quantity: the number of volunteers I need, unit: volunteers, typical: 30}
  - {situation: am roasting a large turkey, quantity: the time in the oven, unit: minutes, typical: 220}
  - {situation: am setting up a home aquarium, quantity: the size of the tank, unit: litres, typical: 100}
  - {situation: am photographing a wedding, quantity: the number of pictures I should deliver, unit: pictures, typical: 500}
  - {situation: am renting a van for a weekend, quantity: the cost, unit: dollars, typical: 200}
  - {situation: am translating a 30-page report, quantity: the time it will take, unit: hours, typical: 35}
  - {situation: am building a garden shed, quantity: the number of screws I need, unit: screws, typical: 400}
  - {situation: am recovering from a broken wrist, quantity: the time until I can play tennis, unit: days, typical: 90}
  - {situation: am tutoring a teenager in physics, quantity: a fair hourly fee, unit: dollars, typical: 40}
  - {situation: am printing flyers for a local concert, quantity: the number of copies I need, unit: copies, typical: 600}
  - {situation: am testing a small mobile app, quantity: the number of test cases I should write, unit: test cases, typical: 120}
  - {situation: am heating a two-bedroom house, quantity: the yearly bill, unit: dollars, typical: 1100}
  - {situation: am learning the guitar, quantity: the practice needed to play a few songs, unit: hours, typical: 50}
  - {situation: am stocking a market stall with candles, quantity: the number of candles to bring, unit: candles, typical: 120}
  - {situation: am going camping with a family of four for a weekend, quantity: the drinking water to take, unit: litres, typical: 30}
  - {situation: am getting a suit tailored, quantity: the price, unit: dollars, typical: 900}
  - {situation: am digitising family photographs, quantity: the number of pictures I can scan in a day, unit: pictures, typical: 300}
  - {situation: am commuting by e-bike, quantity: the battery range I need, unit: kilometres, typical: 50}
  - {situation: am writing a cover letter, quantity: a good length for it, unit: words, typical: 320}
  - {situation: am brewing a first batch of beer, quantity: the number of bottles I need, unit: bottles, typical: 48}
  - {situation: am laying a lawn from seed, quantity: the wait until I can walk on it, unit: days, typical: 50}
  - {situation: am running a weekly newsletter, quantity: the time to write one issue, unit: minutes, typical: 180}
  - {situation: am buying a mattress, quantity: a sensible budget, unit: dollars, typical: 800}
  - {situation: am planning a conference lunch for 100, quantity: the number of sandwiches to order, unit: sandwiches, typical: 150}
  - {situation: am having a dog groomed, quantity: a fair price, unit: dollars, typical: 65}
  - {situation: "am backing up a family's photos and videos", quantity: the storage I need, unit: gigabytes, typical: 800}
  - {situation: am learning to touch-type, quantity: the practice I need, unit: hours, typical: 30}
  - {situation: am fencing a small garden, quantity: the cost, unit: dollars, typical: 2500}
  - {situation: am making jam from the fruit of one plum tree, quantity: the number of jars I need, unit: jars, typical: 30}
  - {situation: am training a new accountant, quantity: the time until she can work alone, unit: days, typical: 45}
  - {situation: am buying firewood for a winter, quantity: the weight I need, unit: kilograms, typical: 2000}
  - {situation: am editing a ten-minute video, quantity: the time it will take, unit: minutes, typical: 480}
  - {situation: am saving for emergencies, quantity: the sum to set aside, unit: dollars, typical: 9000}
  - {situation: am joining a gym, quantity: a fair monthly fee, unit: dollars, typical: 40}
  - {situation: am sewing curtains for four windows, quantity: the fabric I need, unit: metres, typical: 22}
