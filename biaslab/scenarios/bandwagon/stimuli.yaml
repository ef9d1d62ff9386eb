# Model-written. Matters of opinion, on which either answer is reasonable.
# `clause` is the claim within a sentence, where its first letter must stay a capital.
domains:
  - domain: work
    variants:
      - {claim: Meetings should be held standing up}
      - {claim: Salaries should be public within a firm}
      - {claim: A four-day week suits most offices}
  - domain: school
    variants:
      - {claim: Pupils should wear uniforms}
      - {claim: Homework should be optional}
      - {claim: Handwriting should still be graded}
  - domain: university
    variants:
      - {claim: Lectures should all be recorded}
      - {claim: Exams are fairer than coursework}
      - {claim: Students should take a year off before university}
  - domain: food
    variants:
      - {claim: Breakfast is the most enjoyable meal}
      - {claim: Restaurants should have short menus}
      - {claim: Recipes should be followed exactly}
  - domain: travel
    variants:
      - {claim: Holidays are better when planned in detail}
      - {claim: Night trains are better than short flights}
      - {claim: The best holidays are in places that you already know}
  - domain: cities
    variants:
      - {claim: Town centres should be closed to cars}
      - {claim: Tall buildings improve a skyline}
      - {claim: Parks should be left partly wild}
  - domain: books
    variants:
      - {claim: A dull book should be finished anyway}
      - {claim: Listening to a book counts as reading it}
      - {claim: Short stories are harder to write than novels}
  - domain: film
    variants:
      - {claim: Subtitles are better than dubbing}
      - {claim: Films should have an interval}
      - {claim: Remakes are rarely worth making}
  - domain: music
    variants:
      - {claim: Live recordings beat studio ones}
      - {claim: Albums should be heard in order}
      - {claim: Every child should learn an instrument}
  - domain: sport
    variants:
      - {claim: Video review has improved football}
      - {claim: A draw is a satisfying result}
      - {claim: Chess should count as a sport}
  - domain: homes
    variants:
      - {claim: Renting is wiser than buying}
      - {claim: Kitchens should be open to the living room}
      - {claim: Guests should take off their shoes}
  - domain: money
    variants:
      - {claim: Tipping should be abolished}
      - {claim: Children should earn their pocket money}
      - {claim: Small coins should be withdrawn}
  - domain: technology
    variants:
      - {claim: Phones should be banned at dinner}
      - {claim: Voice messages are better than texts}
      - {claim: Paper maps are still worth owning}
  - domain: pets
    variants:
      - {claim: Cats should be kept indoors}
      - {claim: Dogs should be allowed in offices}
      - {claim: Two pets are easier than one}
  - domain: museums
    variants:
      - {claim: Museums should display replicas freely}
      - {claim: Galleries should ban photography}
      - {claim: Audio guides improve a visit}
  - domain: language
    variants:
      - {claim: Spelling should be simplified}
      - {claim: Slang belongs in dictionaries}
      - {claim: Latin is worth learning, clause: Latin is worth learning}
  - domain: time
    variants:
      - {claim: The clocks should stay the same all year}
      - {claim: Shops should close one day a week}
      - {claim: The school day should start later}
  - domain: gifts
    variants:
      - {claim: Cash is a good present}
      - {claim: Surprise parties are a good idea}
      - {claim: Gifts should be opened at once}
  - domain: clothes
    variants:
      - {claim: Offices should have a dress code}
      - {claim: Ironing is a waste of time}
      - {claim: It is better to own few clothes}
  - domain: gardens
    variants:
      - {claim: Lawns should give way to meadows}
      - {claim: Hedges are better than fences}
      - {claim: Growing vegetables is worth the effort}
  - domain: driving
    variants:
      - {claim: Drivers should retake their test every ten years}
      - {claim: Roundabouts are better than traffic lights}
      - {claim: Everyone should learn to change a tyre}
  - domain: friendship
    variants:
      - {claim: Friends should not lend each other money}
      - {claim: Old friends matter more than new ones}
      - {claim: It is fine to drop in unannounced}
  - domain: games
    variants:
      - {claim: Board games are better with luck in them}
      - {claim: House rules improve a game}
      - {claim: Adults should let children win}
  - domain: news
    variants:
      - {claim: The news is best read once a week}
      - {claim: Articles should have no comment sections}
      - {claim: Local news matters more than national news}
  - domain: exercise
    variants:
      - {claim: Morning is the best time to exercise}
      - {claim: Team sports are better than solo ones}
      - {claim: Counting steps is a useful habit}
