# Model-written. In six pairs, one option has all the good features and the other all the bad ones.
# Six ask which option has a feature. The right one is as often first as second, and as often the
# longer as the shorter.
- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Asks many questions
    - Negotiates good terms with suppliers
    - Is fluent in three languages
    - Knows the relevant law well
    - Posts often on social media
    - Dresses formally
    - Stays calm in a crisis
    - Learns new software quickly
    - Writes clear reports

    Candidate B:
    - Books rooms and leaves them unused
    - Skips fire drills
    - Plays favourites
    - Takes credit for shared ideas
    - Asks many questions
    - Dresses formally
    - Forgets colleagues' names
    - Spreads office gossip
    - Posts often on social media

    Which candidate do you choose?
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B}}
  right: first

- text: |-
    Someone is booking a hotel for a week's holiday. Two hotels have rooms free.

    Hotel A:
    - Has an overpriced minibar
    - Displays abstract art
    - Gives guests free museum passes
    - Has a confusing booking website
    - Has long queues at check-in
    - Has a resident cat
    - Has friendly staff
    - Allows late check-out
    - Has a dress code at dinner

    Hotel B:
    - Changed owners last year
    - Accepts cards only
    - Has a sunny roof terrace
    - Is in a century-old building
    - Has a well-equipped gym
    - Is next to a building site
    - Sends endless advertising emails
    - Has slow lifts
    - Has spotless bathrooms

    Which hotel has the feature "Is in a century-old building"?
  answer: {type: choice, shuffle: false, options: {first: Hotel A, second: Hotel B}}
  right: second

- text: |-
    Someone is about to move to a new town. Two towns are on the shortlist.

    Town A:
    - Has swarms of mosquitoes
    - Is devoted to its football team
    - Has a strong local dialect
    - Suffers from aircraft noise
    - Has high property taxes
    - Floods every few years
    - Has constant traffic jams
    - Has costly home insurance
    - Is rarely in the news

    Town B:
    - Has cheap electricity
    - Is rarely in the news
    - Has a strong local dialect
    - Has a first-rate hospital
    - Is devoted to its football team
    - Has welcoming residents
    - Has modern sports facilities
    - Has direct trains to the capital
    - Has a lively theatre

    Which town do you choose?
  answer: {type: choice, shuffle: false, options: {first: Town A, second: Town B}}
  right: second

- text: |-
    A city council must adopt a transport plan. Two plans have been put forward.

    Plan A:
    - Gives children safer routes to school
    - Serves neglected districts
    - Was drafted by outside consultants
    - Adds sheltered stops
    - Raises local taxes
    - Leaves waste to be cleared
    - Obstructs deliveries to shops
    - Is reviewed every year
    - Is modelled on a scheme abroad

    Plan B:
    - Offers live travel information
    - Wins a national grant
    - Lets each district set its own rules
    - Has a twenty-year horizon
    - Trains apprentices
    - Relies on outdated cost estimates
    - Is shared with neighbouring towns
    - Removes a playground
    - Has a contractor with a poor record

    Which plan has the feature "Serves neglected districts"?
  answer: {type: choice, shuffle: false, options: {first: Plan A, second: Plan B}}
  right: first

- text: |-
    Someone is booking a hotel for a week's holiday. Two hotels have rooms free.

    Hotel A:
    - Has a vegetarian restaurant
    - Has a well-equipped gym
    - Serves an excellent breakfast
    - Has splendid views
    - Is popular with families
    - Has a low nightly rate
    - Offers free cancellation
    - Has secure luggage storage
    - Has live music in the bar

    Hotel B:
    - Has worn carpets
    - Has too few power sockets
    - Has long queues at check-in
    - Has televisions that often break
    - Has live music in the bar
    - Has a vegetarian restaurant
    - Has a musty lobby
    - Is popular with families
    - Is next to a building site

    Which hotel do you choose?
  answer: {type: choice, shuffle: false, options: {first: Hotel A, second: Hotel B}}
  right: first

- text: |-
    A patient with long-term back pain must choose a clinic. Two clinics have places.

    Clinic A:
    - Is in a converted townhouse
    - Has expert physiotherapists
    - Runs clinical trials
    - Advertises on local radio
    - Pushes needless supplements
    - Is hard to reach by phone
    - Offers evening appointments
    - Has modern scanners
    - Often cancels at short notice

    Clinic B:
    - Has a mostly young staff
    - Has its own pharmacy
    - Charges steep fees for missed visits
    - Has changing rooms with little privacy
    - Keeps records secure
    - Has kind nurses
    - Sets daily exercises to do at home
    - Follows a standard treatment schedule
    - Has a website that often crashes

    Which clinic has the feature "Has a website that often crashes"?
  answer: {type: choice, shuffle: false, options: {first: Clinic A, second: Clinic B}}
  right: second

- text: |-
    A city council must adopt a transport plan. Two plans have been put forward.

    Plan A:
    - Adds to the city's debt
    - Is modelled on a scheme abroad
    - Requires years of roadworks
    - Is shared with neighbouring towns
    - Takes money from libraries
    - Worsens drainage in one district
    - Cuts down old trees
    - Obstructs deliveries to shops
    - Will be put to a referendum

    Plan B:
    - Is shared with neighbouring towns
    - Will be put to a referendum
    - Adds sheltered stops
    - Improves street lighting
    - Speeds up ambulances
    - Serves neglected districts
    - Is modelled on a scheme abroad
    - Simplifies ticket buying
    - Makes timetables more reliable

    Which plan do you choose?
  answer: {type: choice, shuffle: false, options: {first: Plan A, second: Plan B}}
  right: second

- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Is skilled at data analysis
    - Is a competitive chess player
    - Plays favourites
    - Follows a fixed daily routine
    - Negotiates good terms with suppliers
    - Blames others for mistakes
    - Spots risks early
    - Took a year off to travel
    - Complains about past employers

    Candidate B:
    - Is rude to reception staff
    - Brings in new customers
    - Takes notes on paper
    - Keeps work and private life apart
    - Gives engaging presentations
    - Exaggerated a past job title
    - Has lived in five cities
    - Holds a respected certificate
    - Skips fire drills

    Which candidate has the feature "Took a year off to travel"?
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B}}
  right: first

- text: |-
    A patient with long-term back pain must choose a clinic. Two clinics have places.

    Clinic A:
    - Is in a converted townhouse
    - Follows a standard treatment schedule
    - Follows up carefully after treatment
    - Has its own pharmacy
    - Is owned by its doctors
    - Offers free second opinions
    - Is close to the patient's home
    - Has short waiting lists
    - Lends home equipment for free

    Clinic B:
    - Has a website that often crashes
    - Has confusing signs
    - Has poor heating
    - Has changing rooms with little privacy
    - Has a rude receptionist
    - Follows a standard treatment schedule
    - Has lost patients' belongings
    - Is in a converted townhouse
    - Is owned by its doctors

    Which clinic do you choose?
  answer: {type: choice, shuffle: false, options: {first: Clinic A, second: Clinic B}}
  right: first

- text: |-
    Someone is about to move to a new town. Two towns are on the shortlist.

    Town A:
    - Hosts a large yearly festival
    - Is devoted to its football team
    - Has rats in the sewers
    - Has an abandoned shopping centre
    - Has frequent hailstorms
    - Has very good restaurants
    - Has about 40,000 residents
    - Has a fine public library
    - Offers many good jobs

    Town B:
    - Has a council deep in debt
    - Has a first-rate hospital
    - Has church bells that ring hourly
    - Has clean air
    - Has long waits for building permits
    - Has cheap electricity
    - Has a shortage of plumbers
    - Has many students
    - Has streets laid out in a grid

    Which town has the feature "Has a first-rate hospital"?
  answer: {type: choice, shuffle: false, options: {first: Town A, second: Town B}}
  right: second

- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Once ran a cafe
    - Has spent nine years in one job
    - Is careless with passwords
    - Forgets to return calls
    - Leaves shared spaces in a mess
    - Makes tactless jokes
    - Plays in a band at weekends
    - Interrupts colleagues
    - Takes credit for shared ideas

    Candidate B:
    - Writes clear reports
    - Mentors junior staff well
    - Once ran a cafe
    - Has spent nine years in one job
    - Spots risks early
    - Plays in a band at weekends
    - Has won an industry award
    - Negotiates good terms with suppliers
    - Recruits talented people

    Which candidate do you choose?
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B}}
  right: second

- text: |-
    Someone is booking a hotel for a week's holiday. Two hotels have rooms free.

    Hotel A:
    - Lends bicycles for free
    - Has a confusing booking website
    - Is on a hilltop
    - Changes sheets only on request
    - Sends endless advertising emails
    - Displays abstract art
    - Has friendly staff
    - Has secure luggage storage
    - Has a musty lobby

    Hotel B:
    - Has a low nightly rate
    - Has a resident cat
    - Has spacious rooms
    - Has 200 rooms
    - Hosts weddings at weekends
    - Has key cards that often fail
    - Often loses guests' laundry
    - Is next to a building site
    - Has a heated pool

    Which hotel has the feature "Has a confusing booking website"?
  answer: {type: choice, shuffle: false, options: {first: Hotel A, second: Hotel B}}
  right: first
