# Model-written. `price` is the usual price, around which an item's price is drawn.
# No two domains share an event or an obstacle, so each is a cluster of its own. No obstacle costs or
# earns money, since having less money left could then be a sound reason to choose otherwise.
# None is a rival invitation, to which "Do you go?" could be taken to refer.
domains:
  - domain: opera
    event: an opera
    price: 110
    obstacle: A storm has made the journey slow and miserable.
  - domain: football
    event: a football match
    price: 60
    obstacle: It is bitterly cold, and your seat is open to the wind.
  - domain: theatre
    event: a play
    price: 55
    obstacle: The actor whom you most wanted to see has dropped out.
  - domain: rock
    event: a rock concert
    price: 85
    obstacle: You have a bad headache and would like to rest.
  - domain: comedy
    event: a comedy show
    price: 40
    obstacle: Going to the show would mean not seeing an old friend who is in town for today only.
  - domain: ballet
    event: a ballet
    price: 90
    obstacle: The orchestra is on strike, so the music will be a recording.
  - domain: cooking
    event: a cookery class
    price: 75
    obstacle: The menu has been changed to dishes that you already know how to make.
  - domain: wine
    event: a wine tasting
    price: 50
    obstacle: Hay fever has blocked your nose, and you can taste very little.
  - domain: boats
    event: a river cruise
    price: 65
    obstacle: Thick fog is hiding most of the view.
  - domain: science
    event: a science lecture
    price: 25
    obstacle: You have learnt that the lecture mostly repeats a book that you have read.
  - domain: art
    event: an art exhibition
    price: 28
    obstacle: The three best paintings have been taken away for repair.
  - domain: circus
    event: a circus performance
    price: 45
    obstacle: The trapeze act, which is your favourite part, has been cancelled.
  - domain: tennis
    event: a tennis final
    price: 120
    obstacle: Showers are forecast, and play is likely to stop again and again.
  - domain: jazz
    event: a jazz evening
    price: 38
    obstacle: You hardly slept last night and can barely keep your eyes open.
  - domain: film
    event: a film premiere
    price: 35
    obstacle: The first reviews have come out, and they are poor.
  - domain: pottery
    event: a pottery workshop
    price: 70
    obstacle: You have a sore wrist, which will make the work awkward.
  - domain: spa
    event: a spa session
    price: 95
    obstacle: The sauna and the main pool are closed for maintenance.
  - domain: motors
    event: a motor race
    price: 100
    obstacle: Roadworks have added two hours to the drive.
  - domain: books
    event: an author's reading
    price: 22
    obstacle: The author has lost her voice, and an assistant will read instead.
  - domain: dance
    event: a dance gala
    price: 80
    obstacle: Your seat has been moved to one that is partly behind a pillar.
  - domain: food
    event: a food festival
    price: 32
    obstacle: Your stomach is unsettled, and you have little appetite.
  - domain: history
    event: a castle tour
    price: 26
    obstacle: Scaffolding covers the great hall, and the tower is shut.
  - domain: magic
    event: a magic show
    price: 48
    obstacle: You have just seen a video that gives away most of the tricks.
  - domain: business
    event: a networking dinner
    price: 130
    obstacle: The two people whom you hoped to meet have sent their apologies.
  - domain: basketball
    event: a basketball game
    price: 70
    obstacle: Your team is resting all its best players.
  - domain: cricket
    event: a cricket match
    price: 55
    obstacle: A heatwave has arrived, and there is no shade in your stand.
  - domain: symphonies
    event: a symphony concert
    price: 60
    obstacle: The programme has been changed to a composer whom you find dull.
  - domain: musicals
    event: a musical
    price: 95
    obstacle: The friend who was going to sit beside you cannot come.
  - domain: whales
    event: a whale-watching trip
    price: 85
    obstacle: The sea is choppy, and you tend to feel seasick.
  - domain: skiing
    event: a ski outing
    price: 90
    obstacle: A thaw has turned most of the snow to slush.
  - domain: wildlife
    event: a guided zoo visit
    price: 36
    obstacle: Several school parties are expected, so the zoo will be noisy and crowded.
  - domain: astronomy
    event: a stargazing evening
    price: 34
    obstacle: Clouds are expected to cover most of the sky.
  - domain: gardens
    event: a flower show
    price: 42
    obstacle: Days of rain have left the showground deep in mud.
  - domain: railways
    event: a steam railway excursion
    price: 58
    obstacle: The steam engine has broken down, and a diesel will pull the train.
  - domain: photography
    event: a photography walk
    price: 46
    obstacle: Your camera has stopped working, so you would have to use your phone.
  - domain: yoga
    event: a yoga workshop
    price: 52
    obstacle: The teacher whom you admire has been replaced by a beginner.
  - domain: rugby
    event: a rugby match
    price: 68
    obstacle: The trains are not running, and the replacement bus is slow and packed.
  - domain: poetry
    event: a poetry evening
    price: 18
    obstacle: The microphone is broken, so the poets will be hard to hear.
  - domain: folk
    event: a folk festival
    price: 72
    obstacle: Your back is aching, and there will be nowhere to sit.
  - domain: climbing
    event: a climbing lesson
    price: 48
    obstacle: Your arms are stiff from moving furniture yesterday.
  - domain: kayaking
    event: a kayak tour
    price: 62
    obstacle: A strong headwind will make the paddling a slog.
  - domain: horses
    event: a race meeting
    price: 44
    obstacle: You are behind with a report, and going would mean working late into the night.
  - domain: architecture
    event: an architecture walk
    price: 24
    obstacle: You have a blister that hurts at every step.
  - domain: choirs
    event: a choral concert
    price: 30
    obstacle: The heating in the hall has failed.
  - domain: chocolate
    event: a chocolate-making class
    price: 64
    obstacle: You have a toothache that anything sweet makes worse.
  - domain: aviation
    event: an air show
    price: 50
    obstacle: Low cloud has grounded half of the aircraft.
  - domain: hockey
    event: an ice hockey game
    price: 46
    obstacle: Your team has already been knocked out, so the result does not matter.
  - domain: antiques
    event: an antiques fair
    price: 20
    obstacle: You hear that the best dealers have stayed away this year.
  - domain: technology
    event: a technology conference
    price: 150
    obstacle: The organisers have announced that anyone can watch the talks from home.
  - domain: caves
    event: a cave tour
    price: 32
    obstacle: The largest cavern is flooded and has been left off the route.
  - domain: balloons
    event: a balloon flight
    price: 170
    obstacle: The launch has been moved to a field with only a dull view of warehouses.
  - domain: puppets
    event: a puppet show
    price: 22
    obstacle: It is the first sunny day in weeks, and you would love to be outdoors.
  - domain: tango
    event: a tango class
    price: 35
    obstacle: You are in a low mood and do not feel like meeting strangers.
  - domain: birds
    event: a birdwatching trip
    price: 40
    obstacle: The rare birds that you hoped to see flew south yesterday.
  - domain: cycling
    event: a track cycling contest
    price: 54
    obstacle: You are halfway through a gripping novel and long to finish it.
  - domain: boxing
    event: a boxing match
    price: 88
    obstacle: The start has been put back to midnight, and you must be up early tomorrow.
  - domain: rides
    event: a theme park outing
    price: 78
    obstacle: The queues are reported to be two hours long for each ride.
  - domain: tea
    event: a tea ceremony
    price: 42
    obstacle: Builders are drilling right next to the tea room.
  - domain: painting
    event: a watercolour class
    price: 56
    obstacle: The class has been merged with two others, so you will get little attention.
  - domain: athletics
    event: an athletics meeting
    price: 48
    obstacle: Going would leave you no time to finish painting your kitchen.
  - domain: brewing
    event: a brewery tour
    price: 28
    obstacle: You are taking a medicine that rules out tasting any of the beer.
  - domain: chess
    event: a chess masterclass
    price: 45
    obstacle: You have found out that the class is pitched well below your level.
  - domain: skating
    event: a figure skating show
    price: 66
    obstacle: Your car will not start, and the walk takes over an hour.
  - domain: cinema
    event: an open-air film screening
    price: 24
    obstacle: The park is swarming with midges this week.
  - domain: costumes
    event: a masked ball
    price: 115
    obstacle: Your outfit has not arrived, and you would feel out of place without it.
  - domain: fishing
    event: a fishing trip
    price: 82
    obstacle: The people who went yesterday caught nothing at all.
  - domain: foraging
    event: a mushroom foraging walk
    price: 38
    obstacle: The meeting point has been moved to a wood that is twice as far away.
  - domain: games
    event: a board game convention
    price: 34
    obstacle: Your dog is off its food, and you would rather keep an eye on it.
  - domain: fashion
    event: a fashion show
    price: 74
    obstacle: Someone with whom you have quarrelled will be sitting next to you.
  - domain: golf
    event: a golf tournament
    price: 92
    obstacle: Spectators are being kept so far back that you will see little of the play.
  - domain: history talks
    event: a talk on ancient Egypt
    price: 20
    obstacle: The speaker cannot travel and will appear only on a screen.
  - domain: woodwork
    event: a woodcarving course
    price: 98
    obstacle: The course has been cut from six hours to three.
  - domain: fireworks
    event: a fireworks display
    price: 26
    obstacle: You have only just got home from a long trip and want to stay in.
  - domain: mysteries
    event: a murder mystery dinner
    price: 76
    obstacle: A colleague has let slip who the murderer is.
