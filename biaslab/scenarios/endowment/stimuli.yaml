# Model-written. Ordinary goods with no fixed price.
# `state` stands in for "in good condition", where that would make no sense.
domains:
  - domain: kitchen
    variants:
      - {good: a ceramic mug}
      - {good: a cast-iron pan}
      - {good: a wooden salad bowl}
  - domain: stationery
    variants:
      - {good: a fountain pen}
      - {good: a leather notebook}
      - {good: a brass desk lamp}
  - domain: clothes
    variants:
      - {good: a wool scarf}
      - {good: a denim jacket}
      - {good: a straw hat}
  - domain: sport
    variants:
      - {good: a tennis racket}
      - {good: a yoga mat}
      - {good: a pair of ice skates}
  - domain: music
    variants:
      - {good: a ukulele}
      - {good: a box of jazz records}
      - {good: a harmonica}
  - domain: books
    variants:
      - {good: an illustrated atlas}
      - {good: a signed novel}
      - {good: a set of cookery books}
  - domain: games
    variants:
      - {good: a wooden chess set}
      - {good: a large jigsaw puzzle}
      - {good: a dartboard}
  - domain: garden
    variants:
      - {good: a potted lemon tree, state: in good health}
      - {good: a copper watering can}
      - {good: a hammock}
  - domain: tools
    variants:
      - {good: a set of chisels}
      - {good: a cordless screwdriver}
      - {good: a folding ladder}
  - domain: art
    variants:
      - {good: a framed print}
      - {good: a small watercolour}
      - {good: a glass vase}
  - domain: electronics
    variants:
      - {good: a portable speaker}
      - {good: a digital alarm clock}
      - {good: an electronic book reader}
  - domain: furniture
    variants:
      - {good: a rocking chair}
      - {good: a bedside table}
      - {good: a woven rug}
  - domain: travel
    variants:
      - {good: a canvas rucksack}
      - {good: a cabin suitcase}
      - {good: a travel pillow}
  - domain: camping
    variants:
      - {good: a two-person tent}
      - {good: a camping stove}
      - {good: a down sleeping bag}
  - domain: food
    variants:
      - {good: a large box of chocolates, state: fresh and still sealed}
      - {good: a jar of wild honey, state: fresh and still sealed}
      - {good: a wheel of cheese, state: ripe and still wrapped}
  - domain: tickets
    variants:
      - {good: a concert ticket, state: valid for next month}
      - {good: a football ticket, state: valid for next month}
      - {good: a museum pass, state: valid for a year}
  - domain: jewellery
    variants:
      - {good: a silver bracelet}
      - {good: a pocket watch}
      - {good: a pair of amber earrings}
  - domain: cycling
    variants:
      - {good: a bicycle helmet}
      - {good: a leather saddle}
      - {good: a pair of panniers}
  - domain: toys
    variants:
      - {good: a model railway engine}
      - {good: a large kite}
      - {good: a teddy bear}
  - domain: optics
    variants:
      - {good: a pair of binoculars}
      - {good: a film camera}
      - {good: a magnifying glass}
  - domain: bedroom
    variants:
      - {good: a patchwork quilt}
      - {good: a silk pillowcase}
      - {good: a standing mirror}
  - domain: drinks
    variants:
      - {good: a coffee grinder}
      - {good: a porcelain teapot}
      - {good: a set of wine glasses}
  - domain: crafts
    variants:
      - {good: a sewing machine}
      - {good: a set of oil paints}
      - {good: a basket of yarn}
  - domain: collecting
    variants:
      - {good: an album of stamps}
      - {good: an old globe}
      - {good: a fossil fish}
  - domain: weather
    variants:
      - {good: a large umbrella}
      - {good: a wall barometer}
      - {good: a pair of rubber boots}
