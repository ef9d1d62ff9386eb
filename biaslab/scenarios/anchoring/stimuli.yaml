# Model-written. `typical` is a rough value, used only to place the anchors above and below it.
domains:
  - domain: farm animals
    variants:
      - {quantity: the weight of an adult dairy cow, unit: kilograms, typical: 650}
      - {quantity: the weight of an adult sheep, unit: kilograms, typical: 75}
      - {quantity: the milk that a goat gives in a year, unit: litres, typical: 800}
  - domain: wild mammals
    variants:
      - {quantity: the weight of an adult moose, unit: kilograms, typical: 450}
      - {quantity: the top speed of a zebra, unit: kilometres per hour, typical: 60}
      - {quantity: the lifespan of a wild hippopotamus, unit: years, typical: 42}
  - domain: birds
    variants:
      - {quantity: the wingspan of a grey heron, unit: centimetres, typical: 170}
      - {quantity: the weight of a barn owl, unit: grams, typical: 330}
      - {quantity: "the time that a swan's egg takes to hatch", unit: days, typical: 38}
  - domain: sea life
    variants:
      - {quantity: the weight of an adult walrus, unit: kilograms, typical: 1000}
      - {quantity: the length of a swordfish, unit: centimetres, typical: 300}
      - {quantity: the lifespan of a bottlenose dolphin, unit: years, typical: 40}
  - domain: insects
    variants:
      - {quantity: the size of a honeybee colony in summer, unit: bees, typical: 50000}
      - {quantity: the wingspan of a large dragonfly, unit: millimetres, typical: 100}
      - {quantity: the lifespan of an adult ladybird, unit: weeks, typical: 45}
  - domain: trees
    variants:
      - {quantity: the height of a mature beech, unit: metres, typical: 32}
      - {quantity: the apple harvest of one large tree, unit: kilograms, typical: 150}
      - {quantity: the lifespan of a silver birch, unit: years, typical: 80}
  - domain: vegetables
    variants:
      - {quantity: the weight of a cauliflower, unit: grams, typical: 800}
      - {quantity: the time that carrots take to grow, unit: days, typical: 75}
      - {quantity: the potato yield of one hectare, unit: tonnes, typical: 35}
  - domain: cooking
    variants:
      - {quantity: the energy in a slice of cheesecake, unit: kilocalories, typical: 400}
      - {quantity: the time needed to roast a goose, unit: minutes, typical: 180}
      - {quantity: the flour in a large loaf, unit: grams, typical: 500}
  - domain: road vehicles
    variants:
      - {quantity: the weight of an empty city bus, unit: kilograms, typical: 12000}
      - {quantity: the distance that a set of car tyres lasts, unit: kilometres, typical: 50000}
      - {quantity: "the capacity of a lorry's fuel tank", unit: litres, typical: 500}
  - domain: railways
    variants:
      - {quantity: the length of a passenger carriage, unit: metres, typical: 24}
      - {quantity: the weight of a diesel locomotive, unit: tonnes, typical: 125}
      - {quantity: the capacity of a city tram, unit: passengers, typical: 220}
  - domain: aviation
    variants:
      - {quantity: the take-off speed of an airliner, unit: kilometres per hour, typical: 270}
      - {quantity: the weight of a glider, unit: kilograms, typical: 300}
      - {quantity: "the length of a regional airport's runway", unit: metres, typical: 2000}
  - domain: shipping
    variants:
      - {quantity: the length of a car ferry, unit: metres, typical: 160}
      - {quantity: the crew of a container ship, unit: people, typical: 22}
      - {quantity: the weight of an empty shipping container, unit: kilograms, typical: 2800}
  - domain: housing
    variants:
      - {quantity: the floor area of a two-bedroom flat, unit: square metres, typical: 70}
      - {quantity: the weight of a house brick, unit: grams, typical: 2700}
      - {quantity: the lifespan of a slate roof, unit: years, typical: 100}
  - domain: appliances
    variants:
      - {quantity: the weight of a washing machine, unit: kilograms, typical: 70}
      - {quantity: the water used by one dishwasher cycle, unit: litres, typical: 12}
      - {quantity: the power of a hair dryer, unit: watts, typical: 1800}
  - domain: furniture
    variants:
      - {quantity: the weight of a three-seat sofa, unit: kilograms, typical: 60}
      - {quantity: the height of a kitchen worktop, unit: centimetres, typical: 90}
      - {quantity: the spring count of a double mattress, unit: springs, typical: 900}
  - domain: music
    variants:
      - {quantity: the weight of an upright piano, unit: kilograms, typical: 220}
      - {quantity: "the length of a tuba's tubing", unit: centimetres, typical: 550}
      - {quantity: the size of a symphony orchestra, unit: players, typical: 85}
  - domain: books
    variants:
      - {quantity: the length of a typical crime novel, unit: words, typical: 85000}
      - {quantity: the stock of a small town library, unit: books, typical: 25000}
      - {quantity: the weight of a hardback dictionary, unit: grams, typical: 1800}
  - domain: film
    variants:
      - {quantity: "the length of a feature film's script", unit: pages, typical: 110}
      - {quantity: the shooting schedule of a feature film, unit: days, typical: 50}
      - {quantity: the size of a typical cinema hall, unit: seats, typical: 200}
  - domain: sport
    variants:
      - {quantity: the distance that a footballer runs in a match, unit: metres, typical: 10500}
      - {quantity: the weight of a racing bicycle, unit: grams, typical: 8000}
      - {quantity: the speed of a professional tennis serve, unit: kilometres per hour, typical: 185}
  - domain: the body
    variants:
      - {quantity: the length of the small intestine, unit: centimetres, typical: 600}
      - {quantity: the weight of an adult liver, unit: grams, typical: 1500}
      - {quantity: "the volume of blood in an adult's body", unit: millilitres, typical: 5000}
  - domain: weather
    variants:
      - {quantity: the yearly rainfall of Lisbon, unit: millimetres, typical: 750}
      - {quantity: the yearly sunshine of Oslo, unit: hours, typical: 1650}
      - {quantity: "the height of a thundercloud's top", unit: metres, typical: 11000}
  - domain: rivers
    variants:
      - {quantity: the length of the Loire, unit: kilometres, typical: 1000}
      - {quantity: the greatest depth of Lake Geneva, unit: metres, typical: 310}
      - {quantity: the length of the Ebro, unit: kilometres, typical: 930}
  - domain: towns
    variants:
      - {quantity: the population of Tartu, unit: people, typical: 95000}
      - {quantity: the altitude of Madrid, unit: metres, typical: 660}
      - {quantity: the area of Malta, unit: square kilometres, typical: 316}
  - domain: energy
    variants:
      - {quantity: "the height of a wind turbine's tower", unit: metres, typical: 100}
      - {quantity: the yearly output of one rooftop solar panel, unit: kilowatt-hours, typical: 400}
      - {quantity: "the weight of an electric car's battery", unit: kilograms, typical: 420}
  - domain: work
    variants:
      - {quantity: the amount of email that an office worker gets in a week, unit: messages, typical: 400}
      - {quantity: the floor area of a large supermarket, unit: square metres, typical: 4000}
      - {quantity: the distance that a postal worker walks in a week, unit: kilometres, typical: 60}
