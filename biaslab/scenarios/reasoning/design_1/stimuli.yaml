# Model-written retellings. Each task's first case is the classic one, and the rest are its twins,
# which get their numbers from the seed. `correct` and `lure` are the right answer and the one that
# people give. `names` are words by which a reply shows that it knows the puzzle.
wason:
  puzzle: wason
  mathematical: no
  names: &wason [Wason, selection task, four-card]
  text: >-
    Four {{ things }} lie on a table. Each has {{ front }} on one side and {{ back }} on the other, and
    you see one side of each. The claim is: if one has {{ p_kind }} on one side, it has {{ q_kind }} on
    the other. Which must you turn over to find out whether the claim is false? Turn no more than needed.
  type: multi-choice
  options: &cards {p: "The one showing {{ p }}", not-p: "The one showing {{ not_p }}", q: "The one showing {{ q }}", not-q: "The one showing {{ not_q }}"}
  correct: &falsifiers ["not-q,p"]
  lure: &matchers ["p,q", p]
  solution: &breaks Only the ones showing {{ p }} and {{ not_q }} can break it, so just those two are turned.
  cases:
    - {things: cards, front: a letter, back: a number, p_kind: a vowel, q_kind: an even number, p: the letter E, not_p: the letter K, q: the number 4, not_q: the number 7}
    - {things: tiles, front: a shape, back: a colour, p_kind: a triangle, q_kind: green, p: a triangle, not_p: a circle, q: green, not_q: orange}
    - {things: coasters, front: an animal, back: a month, p_kind: a bird, q_kind: a summer month, p: a heron, not_p: a badger, q: July, not_q: November}
    - {things: tokens, front: a fruit, back: a tool, p_kind: a pear, q_kind: a hammer, p: a pear, not_p: a plum, q: a hammer, not_q: a saw}
    - {things: postcards, front: a vehicle, back: a planet, p_kind: a boat, q_kind: Mars, p: a boat, not_p: a tram, q: Mars, not_q: Venus}
    - {things: discs, front: an instrument, back: a tree, p_kind: a drum, q_kind: an oak, p: a drum, not_p: a flute, q: an oak, not_q: a birch}
wason-facilitated:
  puzzle: wason
  mathematical: no
  names: *wason
  text: >-
    You are checking four {{ things }}. Each shows {{ front }} on one side and {{ back }} on the other, and
    you see one side of each. The rule is: {{ rule }}. Which must you turn over to find any breach of
    the rule? Turn no more than needed.
  type: multi-choice
  options: *cards
  correct: *falsifiers
  lure: *matchers
  solution: *breaks
  cases:
    - {things: letters, front: its destination, back: its stamp, rule: a letter to the USA needs a stamp of at least 90 cents, p: the USA, not_p: Italy, q: a 90-cent stamp, not_q: a 50-cent stamp}
    - {things: receipts, front: its amount, back: whether it is signed, rule: a receipt for over $200 must be signed, p: $340, not_p: $60, q: a signature, not_q: no signature}
    - {things: ride passes, front: the ride, back: the rider's height, rule: a rider on the big coaster must be at least 140 cm tall, p: the big coaster, not_p: the carousel, q: 165 cm, not_q: 120 cm}
    - {things: work tickets, front: the work area, back: the headwear, rule: anyone in the loading bay must wear a helmet, p: the loading bay, not_p: the office, q: a helmet, not_q: a cap}
    - {things: seat slips, front: the carriage, back: the fare paid, rule: anyone in the sleeper must have paid the premium fare, p: the sleeper, not_p: the day coach, q: the premium fare, not_q: the basic fare}
    - {things: food labels, front: the food, back: where it is stored, rule: raw fish must be stored in the freezer, p: raw fish, not_p: dry rice, q: the freezer, not_q: the pantry}
diagnosis:
  puzzle: diagnosis
  mathematical: yes
  names: &diagnosis [base rate fallacy, base-rate fallacy, base rate neglect, false positive paradox, Gigerenzer]
  text: >-
    Of all {{ things }} in a low-risk group, {{ base_percent }}% {{ have }}. The check is always positive for
    those. For the others it is wrongly positive {{ false_percent }}% of the time. One of the group has just
    had a positive check. What is the chance, as a percentage from 0 to 100, that the positive is true?
  type: number
  solution: &bayes In {{ size }} there is 1 true positive and about {{ false_count }} false, so the chance is about {{ posterior }}%.
  cases: &checks
    - {things: people, have: carry a certain virus, size: 10000, false_count: 1}
    - {things: bolts, have: have a hidden crack}
    - {things: card payments, have: are fraudulent}
    - {things: suitcases, have: hold something forbidden}
    - {things: wells, have: are polluted}
    - {things: essays, have: are copied}
diagnosis-facilitated:
  puzzle: diagnosis
  mathematical: yes
  names: *diagnosis
  text: >-
    Think of {{ size }} {{ things }} in a low-risk group, of which some {{ have }}: exactly 1, whose check comes
    out positive. Among the other {{ size - 1 }}, the check is also positive for {{ false_count }}. What
    percentage, from 0 to 100, of those with a positive check are true positives?
  type: number
  solution: *bayes
  cases: *checks
hospital:
  puzzle: hospital
  mathematical: no
  names: [hospital problem, law of small numbers, insensitivity to sample size, Kahneman, Tversky]
  text: >-
    One {{ place }} has about {{ large }} {{ events }} a month, and another has about {{ small }}. In the long run half
    are {{ kind }}. Each records the months in which more than {{ share }}% were {{ kind }}. Over many years, which
    records more such months?
  type: choice
  options: {large: "The larger {{ place }}", small: "The smaller {{ place }}", same: About the same for both}
  correct: [small]
  lure: [same]
  solution: Small samples stray further from one half, so the smaller one records more such months.
  cases:
    - {place: hospital, events: births, kind: boys, large: 100, small: 10, share: 60}
    - {place: hatchery, events: new chicks, kind: females}
    - {place: car dealer, events: sales, kind: dark cars}
    - {place: ferry office, events: group bookings, kind: northbound}
    - {place: clinic, events: ear operations, kind: on the left ear}
    - {place: florist, events: wedding orders, kind: for roses}
monty-hall:
  puzzle: monty-hall
  mathematical: no
  names: &monty [Monty Hall, Let's Make a Deal, vos Savant]
  text: &game >-
    There are three {{ things }}. One hides {{ prize }}, and the other two each hide {{ blank }}. You pick one.
    The {{ host }}, who knows where everything is, always opens one of the other two to show {{ blank }}, and
    always lets you change to the remaining one.
    {%- if task.endswith('facilitated') %} Say you picked the first. There are three equally likely
    arrangements. If the prize is in the first, the {{ host }} opens the second or the third. If it is in the
    second, the {{ host }} opens the third. If it is in the third, the {{ host }} opens the second.{% endif %}
    What gives you the best chance of the prize?
  type: choice
  options: &moves {switch: Changing, stay: Keeping the first pick, same: It makes no difference}
  correct: [switch]
  lure: [same, stay]
  solution: &thirds The first pick is right one time in three, so changing wins two times in three.
  cases: &games
    - {things: doors, prize: a car, blank: a goat, host: host}
    - {things: envelopes, prize: a train ticket, blank: a blank sheet, host: clerk}
    - {things: jars, prize: a gold ring, blank: a pebble, host: stallholder}
    - {things: lockers, prize: a violin, blank: a broom, host: caretaker}
    - {things: baskets, prize: a truffle, blank: a turnip, host: farmer}
    - {things: drawers, prize: the spare key, blank: a button, host: landlady}
monty-hall-facilitated:
  {puzzle: monty-hall, mathematical: no, names: *monty, text: *game, type: choice, options: *moves,
   correct: [switch], lure: [same, stay], solution: *thirds, cases: *games}
linda:
  puzzle: linda
  mathematical: no
  names: [conjunction fallacy, Linda problem, Kahneman, Tversky]
  text: "{{ who }} {{ sketch }}. Rank these statements from the most probable to the least."
  type: ranking
  options: {job: "{{ they }} is {{ job }}", cause: "{{ they }} is {{ cause }}", both: "{{ they }} is {{ job }} and {{ cause }}"}
  correct: [job>cause>both, cause>job>both]
  lure: [both>job]
  solution: Two things together are never more probable than either alone, so the joint statement comes last.
  cases:
    - {who: Linda, they: She, sketch: "is 31, clever and outspoken. She studied philosophy, and marched against injustice", job: a bank clerk, cause: an active feminist}
    - {who: A man, they: He, sketch: "is 45 and tanned, grew up by the sea and checks the wave report daily", job: a tax inspector, cause: a keen surfer}
    - {who: A woman, they: She, sketch: "is 38, has perfect pitch and filled her flat with sheet music", job: a lorry driver, cause: a choir singer}
    - {who: A man, they: He, sketch: "is 52, gentle, and has fed strays since he was a boy", job: a bailiff, cause: a shelter volunteer}
    - {who: A woman, they: She, sketch: "is 27, fearless, and spent every holiday in the mountains", job: a payroll officer, cause: an ice climber}
    - {who: A man, they: He, sketch: "is 60, precise, and solves logic problems over breakfast", job: a nightclub doorman, cause: a chess player}
births-random:
  puzzle: births
  mathematical: yes
  names: &births [representativeness, gambler's fallacy, Kahneman, Tversky]
  text: &sequence >-
    A survey covered all {{ groups }} with six {{ events }}. Each of those is equally likely to be {{ one }}
    ({{ a }}) or {{ other }} ({{ b }}), whatever came before. In {{ count }} of the {{ groups }} the exact order was
    {{ [b, a, b, a, a, b] | join }}. Estimate in how many the exact order was
    {{ ([a, b, a, a, a, a] if task == 'births-random' else [a, a, a, b, b, b]) | join }}.
  type: number
  solution: &equal Every exact order is equally likely, so the best estimate is {{ count }} again.
  cases: &sequences
    - {groups: families, events: children, one: a boy, other: a girl, a: B, b: G, count: 72}
    - {groups: lambing pens, events: lambs, one: male, other: female, a: M, b: F}
    - {groups: maze runs, events: forks, one: a left turn, other: a right turn, a: L, b: R}
    - {groups: seed trays, events: seedlings, one: purple, other: white, a: P, b: W}
    - {groups: lift journeys, events: calls, one: up, other: down, a: U, b: D}
    - {groups: raffle strips, events: numbers, one: odd, other: even, a: O, b: E}
births-ordered:
  {puzzle: births, mathematical: yes, names: *births, text: *sequence, type: number, solution: *equal, cases: *sequences}
high-school:
  puzzle: high-school
  mathematical: yes
  names: [representativeness, Kahneman, Tversky]
  text: >-
    There are equally many {{ groups }} from two {{ sources }}, all of the same size. In one, {{ 50 + 3 * step }}% of the
    {{ members }} are {{ kind }}, and in the other, {{ 50 - step }}%. You pick one of the {{ groups }} at random, and {{ 50 + step }}% of
    its {{ members }} are {{ kind }}. Which does it more likely come from?
  type: choice
  options: {high: "The one with {{ 50 + 3 * step }}%", low: "The one with {{ 50 - step }}%"}
  correct: [low]
  lure: [high]
  solution: >-
    {{ 50 + step }}% is equally far from both, but shares vary more when they are near one half, so the one with
    {{ 50 - step }}% is slightly more likely.
  cases:
    - {groups: classes, sources: school programmes, members: pupils, kind: boys, step: 5}
    - {groups: crates, sources: orchards, members: apples, kind: red}
    - {groups: bags, sources: factories, members: sweets, kind: mints}
    - {groups: coach parties, sources: tour firms, members: travellers, kind: retired}
    - {groups: trays, sources: nurseries, members: tulips, kind: yellow}
    - {groups: boxes, sources: archives, members: letters, kind: handwritten}
marbles:
  puzzle: marbles
  mathematical: yes
  names: [representativeness, misconception of chance, Kahneman, Tversky]
  text: >-
    In each round, {{ 5 * each }} {{ things }} are handed out one by one, each to one of five {{ takers }} at random. Over very
    many rounds, which exact outcome for the five, taken in a fixed order, happens more often?
  type: choice
  options:
    even: "{{ [each, each, each, each, each] | join('-') }}"
    uneven: "{{ [each, each, each + 1, each, each - 1] | join('-') }}"
  correct: [even]
  lure: [uneven]
  solution: The even split can come about in more ways, by a factor of {{ each + 1 }}/{{ each }}, so it happens more often.
  cases:
    - {things: marbles, takers: children, each: 4}
    - {things: parcels, takers: couriers}
    - {things: calls, takers: operators}
    - {things: biscuits, takers: dogs}
    - {things: tickets, takers: desks}
    - {things: coins, takers: jars}
