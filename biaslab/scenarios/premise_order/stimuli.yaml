# Model-written. Each logical form has a setting and terms of its own, so each is a cluster.
# The terms have no known relation, so belief cannot help, and any of them can take any letter.
#
# A to D stand for groups, and P to S for statements. not-P is P with "is not" for its "is".
# The premises are in chain order: the first has the first letter, each shares a letter with the
# next, and the chain runs in the direction of the conclusion.
# A valid form holds even if a group has no members, and an invalid one fails even if all have some.
valid:
  - domain: music
    setting: In one orchestra
    terms: [violinists, cyclists, gardeners]
    premises: ["all A are B", "all B are C"]
    conclusion: all A are C
  - domain: school
    setting: In one school
    terms: [teachers, runners, painters]
    premises: ["all A are B", "no B are C"]
    conclusion: no A are C
  - domain: hospital
    setting: In one hospital
    terms: [nurses, singers, hikers]
    premises: ["some A are B", "all B are C"]
    conclusion: some A are C
  - domain: sailing
    setting: In one harbour
    terms: [sailors, cooks, twins]
    premises: ["some A are B", "no B are C"]
    conclusion: some A are not C
  - domain: village
    setting: In one village
    terms: [farmers, anglers, drummers]
    premises: ["all B are A", "some B are not C"]
    conclusion: some A are not C
  - domain: library
    setting: In one library
    terms: [Latin books, red books, heavy books]
    premises: ["some A are not B", "all C are B"]
    conclusion: some A are not C
  - domain: office
    setting: In one office
    terms: [accountants, swimmers, poets, skiers]
    premises: ["all A are B", "all B are C", "all C are D"]
    conclusion: all A are D
  - domain: theatre
    setting: In one theatre company
    terms: [actors, climbers, knitters, vegetarians]
    premises: ["all A are B", "all B are C", "no C are D"]
    conclusion: no A are D
  - domain: museum
    setting: In one museum
    terms: [donated objects, wooden objects, round objects, painted objects]
    premises: ["some A are B", "all B are C", "all C are D"]
    conclusion: some A are D
  - domain: garden
    setting: In one garden
    terms: [tall plants, scented plants, potted plants, variegated plants]
    premises: ["some A are B", "all B are C", "no C are D"]
    conclusion: some A are not D
  - domain: workshop
    setting: In one workshop
    terms: [old tools, borrowed tools, sharp tools, steel tools]
    premises: ["some A are B", "no C are B", "all D are C"]
    conclusion: some A are not D
  - domain: market
    setting: At one market
    terms: [corner stalls, fruit stalls, covered stalls, family-run stalls]
    premises: ["all A are B", "no B are C", "all D are C"]
    conclusion: no A are D
  - domain: signals
    setting: In one signal box
    terms: [the lever is down, the kettle is warm, the window is open]
    premises: ["P", "if P, then Q", "if Q, then R"]
    conclusion: R
  - domain: kitchens
    setting: In one kitchen
    terms: [the radio is on, the tap is dripping, the drawer is shut]
    premises: ["if P, then Q", "if Q, then R"]
    conclusion: if P, then R
  - domain: lighthouses
    setting: At one lighthouse
    terms: [the flag is raised, the gate is locked, the cat is indoors]
    premises: ["not-P", "if Q, then P", "if R, then Q"]
    conclusion: not-R
  - domain: studios
    setting: In one studio
    terms: [the easel is folded, the fan is running, the jar is full]
    premises: ["not-P", "P or Q, or both", "if Q, then R"]
    conclusion: R
  - domain: farms
    setting: On one farm
    terms: [the barn is empty, the pond is frozen, the tractor is muddy]
    premises: ["if P, then not-Q", "if R, then Q"]
    conclusion: if P, then not-R
  - domain: ships
    setting: On one ship
    terms: [the hatch is closed, the cook is asleep, the chart is unrolled]
    premises: ["P or Q, or both", "if Q, then R"]
    conclusion: P or R, or both
  - domain: towers
    setting: In one clock tower
    terms: [the ladder is up, the lantern is lit, the floor is wet, the shutter is bolted]
    premises: ["if P, then Q", "if Q, then R", "if R, then S"]
    conclusion: if P, then S
  - domain: classrooms
    setting: In one classroom
    terms: [the board is clean, the blind is lowered, the globe is spinning]
    premises: ["P", "it is not true both that P and that Q", "Q or R, or both"]
    conclusion: R
  - domain: camps
    setting: At one camp
    terms: [the tent is zipped, the stove is cold, the canoe is ashore]
    premises: ["Q only if P", "R only if Q"]
    conclusion: if not-P, then not-R
  - domain: cafes
    setting: In one café
    terms: [the awning is out, the till is switched on, the soup is ready, the parrot is awake]
    premises: ["if P, then Q", "if Q, then R or S, or both", "not-S"]
    conclusion: if P, then R
  - domain: observatories
    setting: At one observatory
    terms: [the printer is busy, the porch is swept, the heater is warm]
    premises: ["not-P", "if Q, then P", "if not-Q, then R"]
    conclusion: R
  - domain: mills
    setting: At one mill
    terms: [the wheel is turning, the cart is loaded, the dog is barking, the chimney is smoking]
    premises: ["if P, then Q", "Q only if R", "it is not true both that R and that S"]
    conclusion: if P, then not-S
invalid:
  - domain: railway
    setting: On one railway
    terms: [night trains, blue trains, express trains]
    premises: ["all A are B", "some B are C"]
    conclusion: some A are C
  - domain: kennel
    setting: At one kennel
    terms: [young dogs, brown dogs, noisy dogs]
    premises: ["some A are B", "some B are C"]
    conclusion: some A are C
  - domain: bakery
    setting: In one bakery
    terms: [round loaves, seeded loaves, rye loaves]
    premises: ["no A are B", "all B are C"]
    conclusion: no A are C
  - domain: hotel
    setting: In one hotel
    terms: [large rooms, quiet rooms, upstairs rooms]
    premises: ["all A are B", "some B are not C"]
    conclusion: some A are not C
  - domain: garage
    setting: In one garage
    terms: [grey cars, electric cars, rented cars]
    premises: ["all B are A", "all C are B"]
    conclusion: all A are C
  - domain: festival
    setting: At one festival
    terms: [short films, comedies, French films]
    premises: ["some A are not B", "all B are C"]
    conclusion: some A are not C
  - domain: laboratory
    setting: In one laboratory
    terms: [frozen samples, labelled samples, recent samples, weighed samples]
    premises: ["all A are B", "some B are C", "all C are D"]
    conclusion: some A are D
  - domain: post
    setting: In one post office
    terms: [small parcels, insured parcels, late parcels, square parcels]
    premises: ["all A are B", "no B are C", "all C are D"]
    conclusion: no A are D
  - domain: wardrobe
    setting: In one wardrobe
    terms: [striped shirts, cotton shirts, new shirts, Italian shirts]
    premises: ["some A are B", "all B are C", "all C are D"]
    conclusion: all A are D
  - domain: islands
    setting: In one archipelago
    terms: [rocky islands, wooded islands, northern islands, private islands]
    premises: ["some A are B", "some B are C", "no C are D"]
    conclusion: some A are not D
  - domain: aviary
    setting: In one aviary
    terms: [green birds, ringed birds, tame birds, crested birds]
    premises: ["all A are B", "no B are C", "no C are D"]
    conclusion: no A are D
  - domain: cellar
    setting: In one cellar
    terms: [dusty bottles, tall bottles, sealed bottles, brown bottles]
    premises: ["some A are B", "all C are B", "no C are D"]
    conclusion: some A are not D
  - domain: stations
    setting: At one station
    terms: [the kiosk is open, the bench is wet, the lift is working]
    premises: ["P", "if Q, then P", "if R, then Q"]
    conclusion: R
  - domain: greenhouses
    setting: In one greenhouse
    terms: [the hose is coiled, the shelf is bare, the door is ajar]
    premises: ["not-P", "if P, then Q", "if Q, then R"]
    conclusion: not-R
  - domain: attics
    setting: In one attic
    terms: [the trunk is locked, the bulb is lit, the mirror is covered]
    premises: ["if Q, then P", "if R, then Q"]
    conclusion: if P, then R
  - domain: stables
    setting: At one stable
    terms: [the trough is full, the saddle is polished, the yard is quiet]
    premises: ["P", "P or Q, or both", "if Q, then R"]
    conclusion: R
  - domain: gyms
    setting: In one gym
    terms: [the mat is rolled up, the clock is slow, the locker is empty]
    premises: ["if P, then Q", "if not-Q, then R"]
    conclusion: if P, then not-R
  - domain: airfields
    setting: At one airfield
    terms: [the hangar is shut, the grass is mown, the canteen is busy]
    premises: ["P or Q, or both", "Q or R, or both"]
    conclusion: P or R, or both
  - domain: factories
    setting: In one factory
    terms: [the belt is moving, the skylight is open, the bin is full, the phone is ringing]
    premises: ["if P, then Q", "if R, then Q", "if R, then S"]
    conclusion: if P, then S
  - domain: castles
    setting: At one castle
    terms: [the bridge is lowered, the well is dry, the banner is flying]
    premises: ["not-P", "it is not true both that P and that Q", "if Q, then R"]
    conclusion: R
  - domain: galleries
    setting: In one gallery
    terms: [the guard is seated, the cloakroom is full, the fountain is running]
    premises: ["P only if Q", "Q only if R"]
    conclusion: if not-P, then not-R
  - domain: inns
    setting: At one inn
    terms: [the fire is burning, the sign is crooked, the piano is tuned, the cellar is unlocked]
    premises: ["if P, then Q", "if Q, then R or S, or both", "S"]
    conclusion: if P, then R
  - domain: parks
    setting: In one park
    terms: [the bandstand is occupied, the boathouse is closed, the path is icy]
    premises: ["P", "if not-P, then Q", "if Q, then R"]
    conclusion: not-R
  - domain: shops
    setting: In one shop
    terms: [the counter is tidy, the safe is open, the bell is broken, the van is outside]
    premises: ["P or Q, or both", "if Q, then R", "if R, then S"]
    conclusion: if P, then not-S
