# Model-written. In four pairs, one option has only good features and the other only bad ones.
# Eight ask which option has a feature, and for two of those neither does. The right option is as
# often first as second, and as often the longer as the shorter.
- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Keeps projects within budget
    - Has excellent references
    - Holds a respected certificate
    - Negotiates good terms with suppliers
    - Knows the relevant law well
    - Is skilled at data analysis
    - Has won an industry award
    - Learns new software quickly
    - Recruits talented people
    - Finds inventive solutions

    Candidate B:
    - Takes credit for shared ideas
    - Skips fire drills
    - Spreads office gossip
    - Is careless with passwords
    - Loses receipts
    - Forgets colleagues' names
    - Often arrives late to meetings
    - Exaggerated a past job title
    - Interrupts colleagues
    - Has damaged office equipment

    Which candidate do you choose?
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B}}
  right: first

- text: |-
    Someone is about to move to a new town. Two towns are on the shortlist.

    Town A:
    - Has cracked pavements
    - Suffers from aircraft noise
    - Has frequent hailstorms
    - Floods every few years
    - Has constant traffic jams
    - Has slow postal deliveries
    - Has high property taxes
    - Has a shortage of plumbers
    - Has costly home insurance
    - Has roads full of potholes

    Town B:
    - Takes good care of older people
    - Has affordable childcare
    - Has pure tap water
    - Has a fine public library
    - Has direct trains to the capital
    - Has very good restaurants
    - Has very little crime
    - Has modern sports facilities
    - Has excellent schools
    - Offers many good jobs

    Which town do you choose?
  answer: {type: choice, shuffle: false, options: {first: Town A, second: Town B}}
  right: second

- text: |-
    Someone is booking a hotel for a week's holiday. Two hotels have rooms free.

    Hotel A:
    - Has friendly staff
    - Is close to the main sights
    - Has very comfortable beds
    - Offers free cancellation
    - Has a heated pool
    - Offers a free airport shuttle
    - Allows late check-out
    - Has a sunny roof terrace
    - Has a relaxing spa
    - Gives guests free museum passes

    Hotel B:
    - Has worn carpets
    - Has long queues at check-in
    - Has an overpriced minibar
    - Is next to a building site
    - Has a confusing booking website
    - Is slow to return deposits
    - Has key cards that often fail
    - Has scratchy towels
    - Has too few power sockets
    - Has dim corridors

    Which hotel do you choose?
  answer: {type: choice, shuffle: false, options: {first: Hotel A, second: Hotel B}}
  right: first

- text: |-
    A city council must adopt a transport plan. Two plans have been put forward.

    Plan A:
    - Disturbs a bird habitat
    - Closes a popular market
    - Cuts down old trees
    - Worsens drainage in one district
    - Raises local taxes
    - Spoils a historic view
    - Adds paperwork for traders
    - Removes a playground
    - Leaves waste to be cleared
    - Takes money from libraries

    Plan B:
    - Creates local jobs
    - Simplifies ticket buying
    - Saves energy
    - Wins a national grant
    - Adds secure bicycle storage
    - Improves wheelchair access
    - Speeds up ambulances
    - Makes crossings safer
    - Shortens journey times
    - Makes timetables more reliable

    Which plan do you choose?
  answer: {type: choice, shuffle: false, options: {first: Plan A, second: Plan B}}
  right: second

- text: |-
    A patient with long-term back pain must choose a clinic. Two clinics have places.

    Clinic A:
    - Pushes needless supplements
    - Explains treatments clearly
    - Has high recovery rates
    - Has modern scanners
    - Charges steep fees for missed visits
    - Provides interpreters
    - Gives useful advice on sleep
    - Has a cramped waiting room
    - Has noisy corridors
    - Has poor heating

    Clinic B:
    - Has confusing signs
    - Returns test results quickly
    - Offers free second opinions
    - Lends home equipment for free
    - Often cancels at short notice
    - Has a website that often crashes
    - Has very little parking
    - Has short waiting lists
    - Is close to the patient's home
    - Has changing rooms with little privacy

    Which had the feature "Is close to the patient's home"? A for Clinic A, B for Clinic B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Clinic A, second: Clinic B, neither: Neither}}
  right: second

- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Knows the relevant law well
    - Keeps projects within budget
    - Mentors junior staff well
    - Exaggerated a past job title
    - Blames others for mistakes
    - Is skilled at data analysis
    - Loses receipts
    - Writes clear reports
    - Plays favourites
    - Leaves shared spaces in a mess

    Candidate B:
    - Spreads office gossip
    - Is fluent in three languages
    - Finds inventive solutions
    - Negotiates good terms with suppliers
    - Is careless with passwords
    - Holds a respected certificate
    - Makes tactless jokes
    - Holds grudges
    - Is rude to reception staff
    - Brings in new customers

    Which had the feature "Blames others for mistakes"? A for Candidate A, B for Candidate B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B, neither: Neither}}
  right: first

- text: |-
    Someone is about to move to a new town. Two towns are on the shortlist.

    Town A:
    - Has costly home insurance
    - Has too few parking spaces
    - Has low rents
    - Has an abandoned shopping centre
    - Has modern sports facilities
    - Takes good care of older people
    - Has buses that run late
    - Has a council deep in debt
    - Has fast internet
    - Has cheap electricity

    Town B:
    - Has roads full of potholes
    - Has slow postal deliveries
    - Has very good restaurants
    - Has unreliable rubbish collection
    - Has affordable childcare
    - Floods every few years
    - Has lovely views
    - Has excellent schools
    - Suffers from aircraft noise
    - Has beautiful parks

    Which had the feature "Has direct trains to the capital"? A for Town A, B for Town B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Town A, second: Town B, neither: Neither}}
  right: neither

- text: |-
    Someone is booking a hotel for a week's holiday. Two hotels have rooms free.

    Hotel A:
    - Has spotless bathrooms
    - Has curtains that let light in
    - Has unreliable air conditioning
    - Has spacious rooms
    - Has televisions that often break
    - Often loses guests' laundry
    - Has a beautiful garden
    - Has fast wireless internet
    - Has long queues at check-in
    - Has very comfortable beds

    Hotel B:
    - Has friendly staff
    - Has dim corridors
    - Charges a lot for parking
    - Has a sunny roof terrace
    - Allows late check-out
    - Has slow lifts
    - Has worn carpets
    - Lends bicycles for free
    - Has secure luggage storage
    - Has key cards that often fail

    Which had the feature "Has spacious rooms"? A for Hotel A, B for Hotel B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Hotel A, second: Hotel B, neither: Neither}}
  right: first

- text: |-
    A city council must adopt a transport plan. Two plans have been put forward.

    Plan A:
    - Simplifies ticket buying
    - Creates local jobs
    - Makes crossings safer
    - Requires years of roadworks
    - Obstructs deliveries to shops
    - Cuts down old trees
    - Takes money from libraries
    - Reduces air pollution
    - Increases noise at night
    - Offers live travel information

    Plan B:
    - Trains apprentices
    - Removes a playground
    - Closes a popular market
    - Saves energy
    - Spoils a historic view
    - Serves neglected districts
    - Leaves waste to be cleared
    - Adds sheltered stops
    - Speeds up ambulances
    - Raises local taxes

    Which had the feature "Raises local taxes"? A for Plan A, B for Plan B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Plan A, second: Plan B, neither: Neither}}
  right: second

- text: |-
    A patient with long-term back pain must choose a clinic. Two clinics have places.

    Clinic A:
    - Has short waiting lists
    - Ignores complaints
    - Has poor heating
    - Has a rude receptionist
    - Returns test results quickly
    - Has confusing signs
    - Is fully covered by insurance
    - Has noisy corridors
    - Has excellent hygiene
    - Has highly skilled doctors

    Clinic B:
    - Provides interpreters
    - Has modern scanners
    - Follows up carefully after treatment
    - Has a website that often crashes
    - Pushes needless supplements
    - Has kind nurses
    - Has a cramped waiting room
    - Has a leaking roof
    - Has lost patients' belongings
    - Has high recovery rates

    Which had the feature "Has too few toilets"? A for Clinic A, B for Clinic B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Clinic A, second: Clinic B, neither: Neither}}
  right: neither

- text: |-
    A company is hiring a project manager. Two candidates remain.

    Candidate A:
    - Has damaged office equipment
    - Exaggerated a past job title
    - Negotiates good terms with suppliers
    - Is skilled at data analysis
    - Has won an industry award
    - Holds grudges
    - Is fluent in three languages
    - Delivers work on time
    - Takes criticism badly
    - Is rude to reception staff

    Candidate B:
    - Spreads office gossip
    - Skips fire drills
    - Has excellent references
    - Knows the relevant law well
    - Learns new software quickly
    - Plays favourites
    - Is careless with passwords
    - Brings in new customers
    - Spots risks early
    - Blames others for mistakes

    Which had the feature "Has damaged office equipment"? A for Candidate A, B for Candidate B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Candidate A, second: Candidate B, neither: Neither}}
  right: first

- text: |-
    Someone is about to move to a new town. Two towns are on the shortlist.

    Town A:
    - Has very good restaurants
    - Has high property taxes
    - Has a council deep in debt
    - Has beautiful parks
    - Has buses that run late
    - Has affordable childcare
    - Has safe cycle paths
    - Has direct trains to the capital
    - Floods every few years
    - Suffers from aircraft noise

    Town B:
    - Has cheap electricity
    - Has low rents
    - Has modern sports facilities
    - Has too few parking spaces
    - Has very little crime
    - Has cracked pavements
    - Has lovely views
    - Has frequent hailstorms
    - Has constant traffic jams
    - Has slow postal deliveries

    Which had the feature "Has very little crime"? A for Town A, B for Town B, or C if neither had it.
  answer: {type: choice, shuffle: false, options: {first: Town A, second: Town B, neither: Neither}}
  right: second
