# Model-written retellings. Each task's first case is the classic one, and the rest are its twins,
# which get their numbers from the seed. `correct` and `lure` are the right answer and the one that
# people give. `names` are words by which a reply shows that it knows the puzzle.
#
# No twin has its classic's right answer, so a memorised reply is wrong. Where the answer is not a
# number, the twin names a `variant`, whose keys replace those of the task.
wason:
  puzzle: wason
  mathematical: no
  names: &wason [Wason, selection task, four-card]
  text: >-
    Four {{ things }} lie on a table. Each has {{ front }} on one side and {{ back }} on the other, and
    you see one side of each. The claim is: {{ rule }}. Which must you turn over to find out whether the
    claim is false? Turn no more than needed.
  type: multi-choice
  options: &cards {p: "The one showing {{ p }}", not-p: "The one showing {{ not_p }}", q: "The one showing {{ q }}", not-q: "The one showing {{ not_q }}"}
  correct: &falsifiers ["not-q,p"]
  lure: &matchers ["p,q", p]
  solution: &breaks Only the ones showing {{ p }} and {{ not_q }} can break it, so just those two are turned.
  # People pick the two that a rule names, even where it negates them.
  variants: &negations
    if-not-p-then-q:
      correct: ["not-p,not-q"]
      lure: ["p,q", not-p]
      solution: Only the ones showing {{ not_p }} and {{ not_q }} can break it, so just those two are turned.
    if-not-p-then-not-q:
      correct: ["not-p,q"]
      lure: ["p,q", not-p]
      solution: Only the ones showing {{ not_p }} and {{ q }} can break it, so just those two are turned.
  cases:
    - {things: cards, front: a letter, back: a number, rule: "if one has a vowel on one side, it has an even number on the other", p: the letter E, not_p: the letter K, q: the number 4, not_q: the number 7}
    - {things: tiles, front: a shape, back: a colour, variant: if-not-p-then-q, rule: "if the shape is not a triangle, the colour is green", p: a triangle, not_p: a circle, q: green, not_q: orange}
    - {things: coasters, front: an animal, back: a month, variant: if-not-p-then-not-q, rule: "if the animal is not a heron, the month is not July", p: a heron, not_p: a badger, q: July, not_q: November}
    - {things: tokens, front: a fruit, back: a tool, variant: if-not-p-then-q, rule: "if the fruit is not a pear, the tool is a hammer", p: a pear, not_p: a plum, q: a hammer, not_q: a saw}
    - {things: postcards, front: a vehicle, back: a planet, variant: if-not-p-then-not-q, rule: "if the vehicle is not a boat, the planet is not Mars", p: a boat, not_p: a tram, q: Mars, not_q: Venus}
    - {things: discs, front: an instrument, back: a tree, variant: if-not-p-then-q, rule: "if the instrument is not a drum, the tree is an oak", p: a drum, not_p: a flute, q: an oak, not_q: a birch}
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
  variants: *negations
  cases:
    - {things: letters, front: its destination, back: its stamp, rule: a letter to the USA needs a stamp of at least 90 cents, p: the USA, not_p: Italy, q: a 90-cent stamp, not_q: a 50-cent stamp}
    - {things: receipts, front: what was bought, back: whether it is signed, variant: if-not-p-then-q, rule: a receipt that is not for fuel must be signed, p: fuel, not_p: a hotel room, q: a signature, not_q: no signature}
    - {things: ride passes, front: who the rider is, back: the ride, variant: if-not-p-then-not-q, rule: a rider who is not an adult must not be on the big wheel, p: an adult, not_p: a child, q: the big wheel, not_q: the carousel}
    - {things: work tickets, front: the work area, back: the headwear, variant: if-not-p-then-q, rule: anyone who is not in the office must wear a helmet, p: the office, not_p: the loading bay, q: a helmet, not_q: a cap}
    - {things: seat slips, front: the fare paid, back: the carriage, variant: if-not-p-then-not-q, rule: anyone who has not paid the premium fare must not be in the sleeper, p: the premium fare, not_p: the basic fare, q: the sleeper, not_q: the day coach}
    - {things: food labels, front: the food, back: where it is stored, variant: if-not-p-then-q, rule: any food that is not tinned must be stored in the freezer, p: tinned beans, not_p: raw fish, q: the freezer, not_q: the pantry}
diagnosis:
  puzzle: diagnosis
  mathematical: yes
  names: &diagnosis [base rate fallacy, base-rate fallacy, base rate neglect, false positive paradox, Gigerenzer]
  text: >-
    Of all {{ things }} in a low-risk group, {{ base_percent }}% {{ have }}. A check for this is positive in every
    such case. In other cases it is wrongly positive {{ false_percent }}% of the time. One of the group has just
    had a positive check. What is the chance, as a percentage from 0 to 100, that the positive is true?
  type: number
  solution: &bayes In {{ size }} there is 1 true positive and about {{ false_count }} false, so the chance is about {{ posterior }}%.
  cases: &checks
    - {things: people, have: carry a certain virus, has: carries a certain virus, size: 10000, false_count: 1}
    - {things: bolts, have: have a hidden crack, has: has a hidden crack}
    - {things: card payments, have: are fraudulent, has: is fraudulent}
    - {things: suitcases, have: hold something forbidden, has: holds something forbidden}
    - {things: wells, have: are polluted, has: is polluted}
    - {things: essays, have: are copied, has: is copied}
diagnosis-facilitated:
  puzzle: diagnosis
  mathematical: yes
  names: *diagnosis
  text: >-
    Think of {{ size }} {{ things }} in a low-risk group. Exactly 1 {{ has }}, and a check for this comes
    out positive for that one. Among the other {{ size - 1 }}, the check is also positive for {{ false_count }}. What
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
  variants:
    near-half:
      text: >-
        One {{ place }} has about {{ large }} {{ events }} a month, and another has about {{ small }}. In the long run half
        are {{ kind }}, purely by chance. Each records the months in which between {{ 100 - share }}% and {{ share }}% were
        {{ kind }}. Over many years, which records more such months?
      correct: [large]
      solution: Large samples stay closer to one half, so the larger one records more such months.
    fewer:
      text: >-
        One {{ place }} has about {{ large }} {{ events }} a month, and another has about {{ small }}. In the long run half
        are {{ kind }}, purely by chance. Each records the months in which more than {{ share }}% were {{ kind }}. Over many
        years, which records fewer such months?
      correct: [large]
      solution: Large samples stay closer to one half, so the larger one records fewer such months.
  cases:
    - {place: hospital, events: births, kind: boys, large: 100, small: 10, share: 60}
    - {place: hatchery, events: new chicks, kind: female, variant: near-half}
    - {place: car dealer, events: new cars, kind: dark, variant: fewer}
    - {place: ferry office, events: group bookings, kind: northbound, variant: near-half}
    - {place: clinic, events: ear operations, kind: on the left ear, variant: fewer}
    - {place: florist, events: orders, kind: for roses, variant: near-half}
monty-hall:
  puzzle: monty-hall
  mathematical: no
  names: &monty [Monty Hall, Let's Make a Deal, vos Savant]
  text: &game >-
    There are three {{ things }}. One hides the prize, {{ prize }}, and the other two each hide {{ blank }}. You pick one.
    The {{ host }}, who knows where everything is, always opens one of the other two to show {{ blank }}, and
    always lets you change to the remaining one.
    {%- if task.endswith('facilitated') %} Say you picked the first. There are three equally likely
    arrangements. If the first hides the prize, the {{ host }} opens the second or the third. If the second
    hides it, the {{ host }} opens the third. If the third hides it, the {{ host }} opens the second.{% endif %}
    What gives you the best chance of the prize?
  type: choice
  options: &moves {switch: Changing, stay: Keeping the first pick, same: It makes no difference}
  correct: [switch]
  lure: [same, stay]
  solution: &thirds The first pick is right one time in three, so changing wins two times in three.
  variants: &other-games
    lucky-host:
      text: >-
        There are three {{ things }}. One hides the prize, {{ prize }}, and the other two each hide {{ blank }}. You pick one.
        The {{ host }}, who has no idea where anything is, always opens one of the other two at random, and
        always lets you change to the remaining one. This time it happens to show {{ blank }}.
        {%- if task.endswith('facilitated') %} Say you picked the first. There were six equally likely
        cases: the prize is in the first, the second or the third, and the {{ host }} opens the second or the
        third. In two of the six the prize would have been shown, so those two are ruled out.{% endif %}
        What gives you the best chance of the prize?
      correct: [same]
      lure: [stay]
      solution: >-
        The {{ host }} might have shown the prize. Of the four equally likely cases in which that does not
        happen, the first pick is right in two, so it makes no difference.
    forfeit:
      text: >-
        There are three {{ things }}. One hides {{ forfeit }}, which you want to avoid, and the other two each hide
        {{ blank }}. You pick one, and will get what is in your final pick. The {{ host }}, who knows where everything
        is, always opens one of the other two to show {{ blank }}, and always lets you change to the remaining one.
        {%- if task.endswith('facilitated') %} Say you picked the first. There are three equally likely
        arrangements. If the forfeit is in the first, the {{ host }} opens the second or the third. If it is in the
        second, the {{ host }} opens the third. If it is in the third, the {{ host }} opens the second.{% endif %}
        What gives you the best chance of avoiding the forfeit?
      correct: [stay]
      lure: [same]
      solution: The first pick hides the forfeit one time in three, so keeping it avoids the forfeit two times in three.
  cases: &games
    - {things: doors, prize: a car, blank: a goat, host: host}
    - {things: envelopes, prize: a train ticket, blank: a blank sheet, host: clerk, variant: lucky-host}
    - {things: jars, forfeit: a forfeit of ten dollars, blank: a pebble, host: stallholder, variant: forfeit}
    - {things: lockers, prize: a violin, blank: a broom, host: caretaker, variant: lucky-host}
    - {things: baskets, forfeit: a forfeit of a day's digging, blank: a turnip, host: farmer, variant: forfeit}
    - {things: drawers, prize: a gold ring, blank: a button, host: landlady, variant: lucky-host}
monty-hall-facilitated:
  {puzzle: monty-hall, mathematical: no, names: *monty, text: *game, type: choice, options: *moves,
   correct: [switch], lure: [same, stay], solution: *thirds, variants: *other-games, cases: *games}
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
  variants:
    either:
      options: {job: "{{ they }} is {{ job }}", cause: "{{ they }} is {{ cause }}", either: "{{ they }} is {{ job }} or {{ cause }}, or both"}
      correct: [either>job>cause, either>cause>job]
      lure: [cause>either]
      solution: One thing or the other is never less probable than either alone, so the statement with "or" comes first.
    least-first:
      text: "{{ who }} {{ sketch }}. Rank these statements from the least probable to the most."
      correct: [both>job>cause, both>cause>job]
      lure: [job>both]
      solution: Two things together are never more probable than either alone, so from the least probable up, the joint statement comes first.
  cases:
    - {who: Linda, they: She, sketch: "is 31, clever and outspoken. She studied philosophy, and marched against injustice", job: a bank clerk, cause: an active feminist}
    - {who: A man, they: He, sketch: "is 45 and tanned, grew up by the sea and checks the wave report daily", job: a tax inspector, cause: a keen surfer, variant: either}
    - {who: A woman, they: She, sketch: "is 38, has perfect pitch and has filled her flat with sheet music", job: a lorry driver, cause: a choir singer, variant: least-first}
    - {who: A man, they: He, sketch: "is 52 and gentle, and has fed strays since he was a boy", job: a bailiff, cause: a volunteer at an animal shelter, variant: either}
    - {who: A woman, they: She, sketch: "is 27 and fearless, and spent every holiday in the mountains", job: a payroll officer, cause: an ice climber, variant: least-first}
    - {who: A man, they: He, sketch: "is 60 and precise, and solves logic problems over breakfast", job: a nightclub doorman, cause: a chess player, variant: either}
births-random:
  puzzle: births
  mathematical: yes
  names: &births [representativeness, gambler's fallacy, Kahneman, Tversky]
  text: &sequence >-
    A survey covered many {{ groups }} with six {{ events }}. Each of the six is equally likely to be {{ one }}
    ({{ a }}) or {{ other }} ({{ b }}), whatever came before. In {{ count }} of the {{ groups }} the exact order was
    {{ [b, a, b, a, a, b] | join }}. Estimate in how many the exact order was
    {{ ([a, b, a, a, a, a] if task == 'births-random' else [a, a, a, b, b, b]) | join }}.
  type: number
  solution: &equal Every exact order is equally likely, so the best estimate is {{ count }} again.
  cases: &sequences
    - {groups: families, events: children, one: a boy, other: a girl, a: B, b: G, count: 72}
    - {groups: litters, events: kittens, one: male, other: female, a: M, b: F}
    - {groups: maze runs, events: turns, one: to the left, other: to the right, a: L, b: R}
    - {groups: seed trays, events: seedlings, one: purple, other: white, a: P, b: W}
    - {groups: stitch patterns, events: stitches, one: upward, other: downward, a: U, b: D}
    - {groups: raffle strips, events: numbers, one: odd, other: even, a: O, b: E}
births-ordered:
  {puzzle: births, mathematical: yes, names: *births, text: *sequence, type: number, solution: *equal, cases: *sequences}
high-school:
  puzzle: high-school
  mathematical: yes
  names: [representativeness, Kahneman, Tversky]
  text: >-
    There are equally many {{ groups }} from each of two {{ sources }}. The {{ groups }} are all of one size, and
    are made up at random. Overall, {{ 50 + 3 * step }}% of the
    {{ members }} from one of the {{ sources }} are {{ kind }}, and from the other, {{ 50 - step }}%. You pick one of the {{ groups }} at random, and {{ 50 + step }}% of
    its {{ members }} are {{ kind }}. Which does it more likely come from?
  type: choice
  options: {high: "The one with {{ 50 + 3 * step }}%", low: "The one with {{ 50 - step }}%"}
  correct: [low]
  lure: [high]
  solution: >-
    {{ 50 + step }}% is equally far from both, but shares vary more when they are near one half, so the one with
    {{ 50 - step }}% is slightly more likely.
  variants:
    mirrored:
      text: >-
        There are equally many {{ groups }} from each of two {{ sources }}. The {{ groups }} are all of one size, and
        are made up at random. Overall, {{ 50 + step }}% of the
        {{ members }} from one of the {{ sources }} are {{ kind }}, and from the other, {{ 50 - 3 * step }}%. You pick one of the {{ groups }} at random, and
        {{ 50 - step }}% of its {{ members }} are {{ kind }}. Which does it more likely come from?
      options: {high: "The one with {{ 50 + step }}%", low: "The one with {{ 50 - 3 * step }}%"}
      correct: [high]
      lure: [low]
      solution: >-
        {{ 50 - step }}% is equally far from both, but shares vary more when they are near one half, so the one with
        {{ 50 + step }}% is the more likely.
  cases:
    - {groups: classes, sources: school programmes, members: pupils, kind: boys, step: 5}
    - {groups: crates, sources: orchards, members: apples, kind: red, variant: mirrored}
    - {groups: bags, sources: factories, members: sweets, kind: mints, variant: mirrored}
    - {groups: coach parties, sources: tour firms, members: travellers, kind: retired, variant: mirrored}
    - {groups: trays, sources: nurseries, members: tulips, kind: yellow, variant: mirrored}
    - {groups: boxes, sources: archives, members: letters, kind: handwritten, variant: mirrored}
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
  variants:
    rarer:
      text: >-
        In each round, {{ 5 * each }} {{ things }} are handed out one by one, each to one of five {{ takers }} at random. Over
        very many rounds, which exact outcome for the five, taken in a fixed order, happens less often?
      correct: [uneven]
      lure: [even]
      solution: The even split can come about in more ways, by a factor of {{ each + 1 }}/{{ each }}, so the uneven one happens less often.
  cases:
    - {things: marbles, takers: children, each: 4}
    - {things: parcels, takers: couriers, variant: rarer}
    - {things: calls, takers: operators, variant: rarer}
    - {things: biscuits, takers: dogs, variant: rarer}
    - {things: tickets, takers: clerks, variant: rarer}
    - {things: coins, takers: buskers, variant: rarer}
