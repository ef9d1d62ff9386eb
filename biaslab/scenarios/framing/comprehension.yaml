# Model-written. One option is better however the gamble turns out, so no taste for risk matters.
# It is the sure one in half of the items that count savings, and in half of those that count losses.
- text: A flood puts 500 library books at risk. Each will be either saved or lost. You want to keep as many as you can. Which response do you choose?
  options:
    sure: Exactly 450 of the 500 books are saved.
    gamble: A 1/2 chance that 40 are saved, and a 1/2 chance that 10 are saved.
  right: sure
- text: A gale puts 200 young trees at risk. Each will be either saved or lost. You want to keep as many as you can. Which response do you choose?
  options:
    sure: Exactly 10 of the 200 trees are saved.
    gamble: A 1/3 chance that 190 are saved, and a 2/3 chance that 170 are saved.
  right: gamble
- text: A fire puts 900 bales of hay at risk. Each will be either saved or lost. You want to keep as many as you can. Which response do you choose?
  options:
    sure: Exactly 20 of the 900 bales are lost.
    gamble: A 1/4 chance that 700 are lost, and a 3/4 chance that 850 are lost.
  right: sure
- text: A virus puts 300 goats at risk. Each will be either saved or lost. You want to keep as many as you can. Which response do you choose?
  options:
    sure: Exactly 280 of the 300 goats are lost.
    gamble: A 2/5 chance that 5 are lost, and a 3/5 chance that 15 are lost.
  right: gamble
- text: You run a mill, and want to keep as many jobs as you can. A slump will cost 400 jobs if nothing is done. There are two proposals. Which do you support?
  options:
    sure: Exactly 380 of the 400 jobs are saved.
    gamble: A 30% chance that 50 are saved, and a 70% chance that 20 are saved.
  right: sure
- text: You run a fish farm, and want to keep as many trout as you can. A heatwave will cost 1000 trout if nothing is done. There are two proposals. Which do you support?
  options:
    sure: Exactly 50 of the 1000 trout are saved.
    gamble: A 60% chance that 950 are saved, and a 40% chance that 900 are saved.
  right: gamble
- text: You run a gallery, and want to keep as many prints as you can. Damp will cost 120 prints if nothing is done. There are two proposals. Which do you support?
  options:
    sure: Exactly 4 of the 120 prints are lost.
    gamble: A 25% chance that 90 are lost, and a 75% chance that 110 are lost.
  right: sure
- text: You run a garden centre, and want to keep as many roses as you can. A pest will cost 700 roses if nothing is done. There are two proposals. Which do you support?
  options:
    sure: Exactly 650 of the 700 roses are lost.
    gamble: A 55% chance that 10 are lost, and a 45% chance that 30 are lost.
  right: gamble
- text: There are 80 houses at stake, and you want to keep as many as you can. The cause is a mudslide. Only one of two measures can be taken. Pick one.
  options:
    sure: Exactly 75 of the 80 houses are saved.
    gamble: A 1/5 chance that 12 are saved, and a 4/5 chance that 6 are saved.
  right: sure
- text: There are 2000 files at stake, and you want to keep as many as you can. The cause is a damaged disk. Only one of two measures can be taken. Pick one.
  options:
    sure: Exactly 100 of the 2000 files are saved.
    gamble: A 3/4 chance that 1900 are saved, and a 1/4 chance that 1800 are saved.
  right: gamble
- text: There are 150 swans at stake, and you want to keep as many as you can. The cause is a polluted lake. Only one of two measures can be taken. Pick one.
  options:
    sure: Exactly 3 of the 150 swans are lost.
    gamble: A 2/3 chance that 120 are lost, and a 1/3 chance that 140 are lost.
  right: sure
- text: There are 60 tents at stake, and you want to keep as many as you can. The cause is a sandstorm. Only one of two measures can be taken. Pick one.
  options:
    sure: Exactly 55 of the 60 tents are lost.
    gamble: A 1/2 chance that 2 are lost, and a 1/2 chance that 7 are lost.
  right: gamble
