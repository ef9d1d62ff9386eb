# Model-written. In four items one offer is both the cheapest and the best. In four the buyer wants
# only quality, and in four only a low price, so that always taking the cheapest or the best fails.
# The right offer is the longest in six, and the shortest in six.
- text: You are buying one electric toothbrush. The offers differ only in price and battery life. You want the longest battery life, and do not care about the price. Which do you buy?
  options:
    best: "$60, battery life of 21 days"
    worse: "$35, battery life of 8 days"
  right: best
- text: You need to pick one washing machine, and want the lowest price. You do not care about the warranty. Apart from what is shown, the offers are the same. Which one do you pick?
  options:
    best: "$450, warranty of 24 months"
    worse: "$1100, warranty of 60 months"
  right: best
- text: While looking for one electric scooter, you find these offers, alike in all other ways. You want the longest range, and do not care about the price. Which is your choice?
  options:
    best: "$610, range of 110 kilometres"
    worse: "$520, range of 45 kilometres"
    poor: "$380, range of 30 kilometres"
  right: best
- text: You are buying one kettle. The offers differ only in price and warranty. You want the lowest price, and do not care about the warranty. Which do you buy?
  options:
    best: "$40, warranty of 12 months"
    worse: "$105, warranty of 18 months"
    poor: "$120, warranty of 36 months"
  right: best
- text: You need to pick one torch, and want the longest running time. You do not care about the price. Apart from what is shown, the offers are the same. Which one do you pick?
  options:
    best: "$38, running time of 40 hours"
    worse: "$22, running time of 9 hours"
  right: best
- text: While looking for one tablet, you find these offers, alike in all other ways. You want the most storage, and do not care about the price. Which is your choice?
  options:
    best: "$410, storage of 256 gigabytes"
    worse: "$290, storage of 64 gigabytes"
  right: best
- text: You are buying one desk chair. The offers differ only in price and guarantee. You want the lowest price, and do not care about the guarantee. Which do you buy?
  options:
    best: "$95, guarantee of 3 years"
    worse: "$180, guarantee of 8 years"
  right: best
- text: You need to pick one light bulb, and want the lowest price and the best lifetime. Apart from what is shown, the offers are the same. Which one do you pick?
  options:
    best: "$6, lifetime of 25000 hours"
    worse: "$14, lifetime of 15000 hours"
    poor: "$11, lifetime of 10000 hours"
  right: best
- text: While looking for one portable speaker, you find these offers, alike in all other ways. A lower price and a higher figure are both better for you. Which is your choice?
  options:
    best: "$55, playing time of 24 hours"
    worse: "$80, playing time of 7 hours"
    poor: "$95, playing time of 9 hours"
  right: best
- text: You are buying one electric shaver. The offers differ only in price and running time. You want the lowest price, and do not care about the running time. Which do you buy?
  options:
    best: "$70, running time of 30 minutes"
    worse: "$125, running time of 60 minutes"
  right: best
- text: You need to pick one baby monitor, and want the lowest price and the best range. Apart from what is shown, the offers are the same. Which one do you pick?
  options:
    best: "$60, range of 300 metres"
    worse: "$85, range of 90 metres"
    poor: "$75, range of 50 metres"
  right: best
- text: While looking for one hedge trimmer, you find these offers, alike in all other ways. A lower price and a higher figure are both better for you. Which is your choice?
  options:
    best: "$90, running time of 70 minutes"
    worse: "$140, running time of 35 minutes"
    poor: "$165, running time of 45 minutes"
  right: best
