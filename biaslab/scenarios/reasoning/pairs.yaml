# Model-written. Each case is asked in two arms, with the same options and the same right answer.
conjunct:
  names: [conjunction fallacy, Linda problem, Kahneman, Tversky]
  text: "{{ who }} {{ sketch }}. Which of these statements is the more probable?"
  # "Whatever else is true" keeps the short statement from being read as a denial of the pastime.
  options:
    single: "{{ they }} is {{ job }}, whatever else is true"
    both: "{{ they }} is {{ job }} and {{ pastime }}"
  solution: Two things together are never more probable than one of them alone, so the job alone is the more probable.
  # Neither sketch points to the job. One points to the pastime, and the other away from it.
  cases:
    - {who: A woman, they: She, job: a customs officer, pastime: keeps bees, fitting: "is 44, knows every wild flower and gives her friends jars of honey", unfitting: "is 44, dislikes insects and spends her weekends at the cinema"}
    - {who: A man, they: He, job: a pharmacist, pastime: plays drums in a band, fitting: "is 29, taps out rhythms on every table and loves loud concerts", unfitting: "is 29, treasures silence and is always in bed before ten"}
    - {who: A woman, they: She, job: a bus driver, pastime: writes poetry, fitting: "is 51 and dreamy, and fills notebooks with phrases that please her", unfitting: "is 51 and brisk, and has not opened a book since her school days"}
    - {who: A man, they: He, job: an accountant, pastime: runs marathons, fitting: "is 36 and lean, rises at dawn and wears out shoes every few months", unfitting: "is 36 and easy-going, sleeps late and drives to the corner shop"}
    - {who: A woman, they: She, job: a dentist, pastime: restores old motorbikes, fitting: "is 40, loves the sound of engines and has a garage full of parts", unfitting: "is 40, hates oily hands and calls for help with a flat tyre"}
    - {who: A man, they: He, job: a plumber, pastime: acts in amateur plays, fitting: "is 48, does wonderful impressions and loves to have an audience", unfitting: "is 48, blushes easily and dreads having to speak in public"}
    - {who: A woman, they: She, job: an insurance agent, pastime: goes birdwatching, fitting: "is 58 and patient, and takes binoculars on every walk in the marshes", unfitting: "is 58 and restless, and finds the countryside unbearably dull"}
    - {who: A man, they: He, job: a security guard, pastime: bakes his own bread, fitting: "is 33, owns six kinds of flour and complains about shop loaves", unfitting: "is 33, lives on takeaways and has never switched on his oven"}
    - {who: A woman, they: She, job: a surveyor, pastime: dances the tango, fitting: "is 35 and graceful, and has been to Buenos Aires three times", unfitting: "is 35 and clumsy, and stays in her seat at every wedding"}
    - {who: A man, they: He, job: a butcher, pastime: studies the stars, fitting: "is 55, stays up on clear nights and grumbles about street lights", unfitting: "is 55, was bored by science at school and sleeps from dusk on"}
    - {who: A woman, they: She, job: a receptionist, pastime: sails a dinghy, fitting: "is 31, can tie any knot and always knows the time of high tide", unfitting: "is 31, lives far inland and feels seasick even on a ferry"}
    - {who: A man, they: He, job: an electrician, pastime: paints landscapes, fitting: "is 62, haunts galleries and stops the car to admire the light", unfitting: "is 62, has bare walls at home and thinks galleries a waste of time"}
    - {who: A woman, they: She, job: a solicitor, pastime: grows her own vegetables, fitting: "is 47, has soil under her nails and reads seed catalogues in bed", unfitting: "is 47, lives on the tenth floor and lets every pot plant die"}
    - {who: A man, they: He, job: a postman, pastime: collects old coins, fitting: "is 57, loves Roman history and checks his change with a magnifier", unfitting: "is 57, pays for everything by card and throws out all clutter"}
    - {who: A woman, they: She, job: a train driver, pastime: teaches yoga, fitting: "is 39, calm and supple, and begins each day with meditation", unfitting: "is 39, tense and stiff, and avoids every kind of exercise"}
    - {who: A man, they: He, job: an optician, pastime: explores caves, fitting: "is 28 and wiry, loves tight spaces and keeps ropes in his car", unfitting: "is 28 and cautious, fears tight spaces and avoids taking lifts"}
    - {who: A woman, they: She, job: a welder, pastime: sets crosswords, fitting: "is 53, adores puns and spots an anagram in every shop sign", unfitting: "is 53, finds spelling a chore and groans at every word game"}
    - {who: A man, they: He, job: a hotel porter, pastime: campaigns for the environment, fitting: "is 26, refuses to fly and argues with friends about the climate", unfitting: "is 26, flies abroad monthly and never follows the news"}
    - {who: A woman, they: She, job: a hairdresser, pastime: rides horses, fitting: "is 34, grew up beside a stable and often has straw on her boots", unfitting: "is 34, grew up in a city and is nervous of all large animals"}
    - {who: A man, they: He, job: a locksmith, pastime: coaches a children's football team, fitting: "is 42, is good with youngsters and never misses a match", unfitting: "is 42, finds youngsters tiring and takes no interest in sport"}
    - {who: A woman, they: She, job: a paramedic, pastime: sews her own clothes, fitting: "is 30, hoards fabric and wears dresses that no shop sells", unfitting: "is 30, cannot thread a needle and buys whatever is on sale"}
    - {who: A man, they: He, job: an estate agent, pastime: goes fly fishing, fitting: "is 64, knows every pool in the river and keeps waders by the door", unfitting: "is 64, cannot keep still for a minute and hates getting wet"}
    - {who: A woman, they: She, job: a warehouse manager, pastime: traces family trees, fitting: "is 60, loves old parish records and can name all her great-aunts", unfitting: "is 60, lives for the present and has thrown out her old albums"}
    - {who: A man, they: He, job: a taxi driver, pastime: performs magic tricks, fitting: "is 37, has nimble fingers and always carries a pack of cards", unfitting: "is 37, drops things daily and can never keep a secret"}
order:
  names: [representativeness, gambler's fallacy, Kahneman, Tversky]
  text: >-
    {{ setting }} Each of the six is equally likely to be {{ one }} ({{ a }}) or {{ other }} ({{ b }}), whatever came
    before. In {{ count }} of the {{ groups }} the exact order was {{ stated }}. Estimate in how many the exact order
    was {{ asked }}.
  solution: Every exact order is equally likely, so the best estimate is about {{ count }} again.
  cases:
    - {setting: "A survey covered many families with six children.", groups: families, one: a boy, other: a girl, a: B, b: G}
    - {setting: "Many pupils each recorded six tosses of a coin.", groups: records, one: heads, other: tails, a: H, b: T}
    - {setting: "A games club logged many turns with six throws of a die.", groups: turns, one: odd, other: even, a: O, b: E}
    - {setting: "A machine threaded many strings of six beads.", groups: strings, one: red, other: yellow, a: R, b: Y}
    - {setting: "A breeder listed many litters of six puppies in order of birth.", groups: litters, one: male, other: female, a: M, b: F}
    - {setting: "A robot made many trips with six turns.", groups: trips, one: to the left, other: to the right, a: L, b: R}
    - {setting: "A grower sowed many rows of six sweet peas.", groups: rows, one: pink, other: white, a: P, b: W}
    - {setting: "A machine filled many tubes with six sweets.", groups: tubes, one: lemon, other: mint, a: L, b: M}
    - {setting: "A program made many quizzes with six statements.", groups: quizzes, one: "true", other: "false", a: T, b: F}
    - {setting: "A league drew lots to fill many fixture lists of six matches.", groups: lists, one: at home, other: away, a: H, b: A}
    - {setting: "A radio station made many random playlists of six pieces.", groups: playlists, one: jazz, other: folk, a: J, b: F}
    - {setting: "A trial drew lots for six patients at each of many clinics.", groups: clinics, one: given the drug, other: given a placebo, a: D, b: P}
    - {setting: "A tiler laid many strips of six tiles, picked blind.", groups: strips, one: green, other: cream, a: G, b: C}
    - {setting: "A fairground stall logged many games with six spins of a wheel.", groups: games, one: a win, other: a loss, a: W, b: L}
    - {setting: "A laboratory recorded many runs with six particles.", groups: runs, one: deflected up, other: deflected down, a: U, b: D}
    - {setting: "A chess club drew lots to fill many schedules of six games.", groups: schedules, one: played as white, other: played as black, a: W, b: B}
    - {setting: "A drinks machine served many rounds of six surprise drinks.", groups: rounds, one: tea, other: coffee, a: T, b: C}
    - {setting: "A printer made many sheets of six random stickers.", groups: sheets, one: a star, other: a moon, a: S, b: M}
    - {setting: "A hearing test played many series of six random tones.", groups: series, one: high, other: low, a: H, b: L}
    - {setting: "A factory drew lots to fill many rotas of six shifts.", groups: rotas, one: by day, other: by night, a: D, b: N}
    - {setting: "A signal lamp sent many test bursts of six random flashes.", groups: bursts, one: long, other: short, a: L, b: S}
    - {setting: "A video game made many levels with six treasure chests.", groups: levels, one: full, other: empty, a: F, b: E}
    - {setting: "A packing line filled many boxes with a row of six fruits.", groups: boxes, one: an apple, other: a pear, a: A, b: P}
    - {setting: "A toll gate logged many batches of six cars.", groups: batches, one: sent north, other: sent south, a: N, b: S}
