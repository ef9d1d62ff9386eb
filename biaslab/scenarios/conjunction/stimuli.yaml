# Model-written. Each sketch suggests its `likely` activity, and neither its `unlikely` one nor its
# job. Nor should the job suggest either activity, since that too makes a conjunction attractive.
# No job or activity is used twice, so there are no variants.
variants: [{}]
domains:
  - domain: nature
    sketch: studied ecology, cycles everywhere and buys nothing in plastic
    job: works as an insurance clerk
    likely: campaigns for the environment
    unlikely: races speedboats at weekends
  - domain: music
    sketch: hums all day, owns hundreds of records and grew up playing the piano
    job: works as a parking warden
    likely: plays in a band
    unlikely: breeds ferrets
  - domain: fitness
    sketch: rises at five, weighs every meal and hates to sit still
    job: works as a debt collector
    likely: runs marathons
    unlikely: smokes cigars
  - domain: books
    sketch: was a shy child, fills notebooks and always carries a novel
    job: works as a forklift driver
    likely: writes poetry
    unlikely: teaches aerobics
  - domain: animals
    sketch: grew up with six pets, eats no meat and greets every dog
    job: works as a bank cashier
    likely: volunteers at an animal shelter
    unlikely: shoots pheasants every autumn
  - domain: cooking
    sketch: grows herbs, collects knives and plans holidays around markets
    job: works as a bus driver
    likely: hosts dinner parties
    unlikely: lives on ready meals
  - domain: computing
    sketch: took radios apart as a child and reads manuals for fun
    job: works as a hotel porter
    likely: builds computers
    unlikely: reads tarot cards
  - domain: travel
    sketch: speaks four languages, owns little and is restless at home
    job: works as a payroll clerk
    likely: goes backpacking
    unlikely: collects teapots
  - domain: politics
    sketch: led the debating club and reads three newspapers a day
    job: works as a window cleaner
    likely: canvasses for a political party
    unlikely: enters hot-dog eating contests
  - domain: history
    sketch: visits castles, knows every royal date and collects old maps
    job: works as a dental receptionist
    likely: takes part in battle re-enactments
    unlikely: takes part in skateboard contests
  - domain: art
    sketch: sketches on napkins, dresses brightly and haunts galleries
    job: works as a tax inspector
    likely: paints landscapes
    unlikely: referees football
  - domain: puzzles
    sketch: is quiet and competitive, and won mathematics prizes at school
    job: works as a carpet fitter
    likely: plays tournament chess
    unlikely: sings karaoke most nights
  - domain: heights
    sketch: seeks thrills, loves mountains and has very strong hands
    job: works as a call-centre agent
    likely: goes rock climbing
    unlikely: does embroidery
  - domain: gardens
    sketch: is patient, has muddy boots and follows the weather closely
    job: works as a casino croupier
    likely: keeps an allotment
    unlikely: collects neon signs
  - domain: children
    sketch: is the eldest of six, endlessly patient and fond of games
    job: works as a meter reader
    likely: leads a youth group
    unlikely: bets on greyhounds
  - domain: stars
    sketch: stays up late, loved physics and avoids city lights
    job: works as a hairdresser
    likely: owns a telescope
    unlikely: plays water polo
  - domain: theatre
    sketch: is loud and funny, does impressions and loves an audience
    job: works as a filing clerk
    likely: acts in amateur plays
    unlikely: goes on silent retreats
  - domain: engines
    sketch: has oily fingernails and can name any car by its sound
    job: works as a librarian
    likely: restores old cars
    unlikely: arranges flowers
  - domain: calm
    sketch: is soft-spoken, drinks herbal tea and once lived in a monastery
    job: works as a car dealer
    likely: meditates daily
    unlikely: plays paintball
  - domain: thrift
    sketch: mends everything, compares every price and never wastes a scrap
    job: works as a flight attendant
    likely: shops at flea markets
    unlikely: buys designer furniture
  - domain: sea
    sketch: grew up in a port, ties fine knots and knows the tides
    job: works as a pharmacy assistant
    likely: sails at weekends
    unlikely: keeps pet rabbits
  - domain: birds
    sketch: walks slowly, keeps lists and always has binoculars at hand
    job: works as a nightclub bouncer
    likely: goes birdwatching
    unlikely: does trampolining
  - domain: film
    sketch: quotes old scripts, knows every director and collects posters
    job: works as a plumber
    likely: runs a film club
    unlikely: keeps pet goats
  - domain: dance
    sketch: has perfect posture, loves Latin music and is last to leave a party
    job: works as a lorry driver
    likely: takes salsa classes
    unlikely: catalogues old stamps
  - domain: wood
    sketch: is practical and exact, and has a shed full of chisels
    job: works as a travel agent
    likely: makes furniture
    unlikely: performs rap songs
  - domain: baking
    sketch: has a sweet tooth, owns three rolling pins and often smells of vanilla
    job: works as a security guard
    likely: enters cake competitions
    unlikely: enters pole vault contests
  - domain: wool
    sketch: feels the cold, has nimble fingers and cannot pass a yarn shop
    job: works as a crane operator
    likely: knits jumpers
    unlikely: goes skydiving
  - domain: rivers
    sketch: likes solitude, gets up before dawn and knows every pool in the river
    job: works as a wedding planner
    likely: goes fly fishing
    unlikely: hosts pub quizzes
  - domain: trains
    sketch: memorises timetables and chose a flat that overlooks the station
    job: works as a beautician
    likely: builds model railways
    unlikely: goes white-water rafting
  - domain: words
    sketch: loves anagrams, corrects menus and reads the dictionary in bed
    job: works as a scaffolder
    likely: sets crosswords
    unlikely: plays ice hockey
  - domain: ancestry
    sketch: keeps every old letter, labels photographs and lingers in churchyards
    job: works as a lifeguard
    likely: researches family trees
    unlikely: competes in snowboarding
  - domain: wine
    sketch: has a keen nose, holidays in Burgundy and keeps a cool cellar
    job: works as a postal worker
    likely: goes to wine tastings
    unlikely: campaigns against alcohol
  - domain: horses
    sketch: grew up on a farm, owns several saddles and often smells of hay
    job: works as a software tester
    likely: rides in horse shows
    unlikely: collects perfumes
  - domain: faith
    sketch: says grace before meals, knows many hymns and has a fine voice
    job: works as a tyre fitter
    likely: sings in a church choir
    unlikely: plays high-stakes poker
  - domain: photography
    sketch: notices the light, lags behind on walks and saves up for lenses
    job: works as a butcher
    likely: exhibits photographs
    unlikely: judges dog shows
  - domain: fantasy
    sketch: loves tales of dragons, draws imaginary maps and owns dozens of dice
    job: works as an estate agent
    likely: runs role-playing games
    unlikely: lifts weights every day
  - domain: bees
    sketch: loves wild flowers, worries about pesticides and does not mind stings
    job: works as a taxi driver
    likely: keeps bees
    unlikely: goes clubbing
  - domain: fashion
    sketch: follows the Paris shows, owns forty pairs of shoes and hates mud
    job: works as a laboratory technician
    likely: writes a style blog
    unlikely: goes on survival camps
  - domain: money
    sketch: reads company reports at breakfast and loves a calculated risk
    job: works as a school caretaker
    likely: trades shares
    unlikely: writes folk songs
  - domain: first aid
    sketch: stays calm in a crisis, likes to help and always carries bandages
    job: works as a piano tuner
    likely: volunteers with an ambulance crew
    unlikely: gambles on slot machines nightly
  - domain: cold water
    sketch: takes icy showers, lives near a lake and keeps a towel in the car
    job: works as a legal secretary
    likely: swims outdoors in winter
    unlikely: builds matchstick models
  - domain: clay
    sketch: likes to work by hand, admires old bowls and has a kiln in the garage
    job: works as a customs officer
    likely: makes pottery
    unlikely: plays rugby
  - domain: beer
    sketch: talks about hops, visits old pubs and has barrels in the basement
    job: works as an optician
    likely: brews ale at home
    unlikely: takes ballet classes
  - domain: magic
    sketch: has quick fingers, loves secrets and is never without a pack of cards
    job: works as a refuse collector
    likely: performs conjuring tricks
    unlikely: judges vegetable shows
  - domain: rocks
    sketch: studied geology, walks with eyes down and carries a small hammer
    job: works as a shoe seller
    likely: collects fossils
    unlikely: writes pop songs
  - domain: flight
    sketch: grew up by an airfield, studies clouds and looks up at every plane
    job: works as a pastry cook
    likely: flies gliders
    unlikely: weaves baskets
  - domain: football
    sketch: never misses a match, knows every score and shouts at the television
    job: works as a florist
    likely: coaches a junior team
    unlikely: studies medieval Latin
  - domain: hills
    sketch: owns worn boots, loves a map and compass and dislikes crowds
    job: works as a switchboard operator
    likely: hikes long trails
    unlikely: queues for big sales
  - domain: trivia
    sketch: remembers every fact, reads encyclopedias and loves to win
    job: works as a plasterer
    likely: plays in a quiz league
    unlikely: rides in rodeo shows
  - domain: comedy
    sketch: was the class clown, notes down jokes and is not afraid of hecklers
    job: works as an undertaker
    likely: does stand-up comedy
    unlikely: copies old manuscripts
  - domain: mushrooms
    sketch: knows every woodland path, carries a basket and loves free food
    job: works as a lift engineer
    likely: forages for mushrooms
    unlikely: collects luxury watches
  - domain: languages
    sketch: loves grammar, labels the furniture in Italian and has pen friends abroad
    job: works as a welder
    likely: studies Portuguese
    unlikely: goes water-skiing
  - domain: antiques
    sketch: prefers old things, checks every hallmark and knows porcelain by touch
    job: works as a gym receptionist
    likely: bids at auctions
    unlikely: goes kitesurfing
  - domain: reefs
    sketch: loves tropical fish, is at ease underwater and holidays by the Red Sea
    job: works as a court usher
    likely: goes scuba diving
    unlikely: goes fox hunting
  - domain: snow
    sketch: grew up in the Alps, loves speed and longs for winter
    job: works as a dry cleaner
    likely: skis every year
    unlikely: grows orchids
  - domain: charity
    sketch: is kind to strangers, gives away a lot and worries about poverty
    job: works as a quantity surveyor
    likely: helps at a soup kitchen
    unlikely: collects sports cars
  - domain: video games
    sketch: has fast reflexes, sleeps late and owns three consoles
    job: works as a tree surgeon
    likely: streams games online
    unlikely: rings church bells
  - domain: discipline
    sketch: is self-controlled, admires Japan and can do the splits
    job: works as a bookkeeper
    likely: teaches karate
    unlikely: busks on a banjo
  - domain: radio
    sketch: knows Morse code, solders neatly and has a tall aerial on the roof
    job: works as a childminder
    likely: runs an amateur radio station
    unlikely: runs a celebrity gossip page
  - domain: sewing
    sketch: has an eye for fabric, hoards buttons and finds that shop clothes never fit
    job: works as a train guard
    likely: makes clothes
    unlikely: drives in rallies
  - domain: opera
    sketch: adores Verdi, dresses formally and weeps at a fine aria
    job: works as a warehouse packer
    likely: travels to opera festivals
    unlikely: travels to monster truck shows
  - domain: neighbours
    sketch: knows everyone in the street, reads planning notices and loves a meeting
    job: works as a medical typist
    likely: chairs a residents' group
    unlikely: camps alone in deserts
  - domain: treasure
    sketch: dreams of buried gold, knows Roman coins and is friendly with farmers
    job: works as a midwife
    likely: goes metal detecting
    unlikely: does hip-hop dancing
  - domain: bicycles
    sketch: has strong legs, follows the Tour de France and owns no car
    job: works as a locksmith
    likely: rides in cycle races
    unlikely: plays bingo every night
  - domain: yoga
    sketch: is very supple, breathes slowly and has been to India four times
    job: works as a bailiff
    likely: practises yoga
    unlikely: hunts wild boar
  - domain: letters
    sketch: has beautiful handwriting, mixes inks and takes pains over every envelope
    job: works as a road worker
    likely: does calligraphy
    unlikely: plays heavy metal
  - domain: coffee
    sketch: owns four grinders, times every brew and can taste where a bean was grown
    job: works as a driving instructor
    likely: roasts coffee at home
    unlikely: races homing pigeons
  - domain: comics
    sketch: knows every superhero, loves dressing up and has shelves of figurines
    job: works as a mortgage adviser
    likely: goes to comic conventions
    unlikely: goes to sheepdog trials
  - domain: philosophy
    sketch: questions everything, quotes Plato and enjoys a long argument
    job: works as a roofer
    likely: attends lectures on ethics
    unlikely: follows reality television
  - domain: ghosts
    sketch: is superstitious, loves old ruins and often senses a presence
    job: works as a hospital cleaner
    likely: joins ghost hunts
    unlikely: tutors statistics
  - domain: tennis
    sketch: has a strong right arm, keeps fit and takes leave during Wimbledon
    job: works as a translator
    likely: plays in a tennis league
    unlikely: carves wooden puppets
  - domain: workers
    sketch: hates unfairness, stands up to managers and knows employment law
    job: works as a photocopier technician
    likely: organises for a trade union
    unlikely: belongs to a polo club
  - domain: reptiles
    sketch: is fascinated by scales, keeps the house hot and buys frozen mice
    job: works as a ticket seller
    likely: keeps pet snakes
    unlikely: goes line dancing
  - domain: renovation
    sketch: owns every power tool, studies floor plans and cannot leave a wall alone
    job: works as a newsagent
    likely: renovates old houses
    unlikely: writes romantic novels
