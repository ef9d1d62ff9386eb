# Model-written. Each offer has a cost and a benefit, so that either answer is reasonable. None is
# done together with others, since a default for everyone is a clue to how many others will join.
# No two share an occasion, an offer or its terms, so each is a cluster of its own.
domains:
  - domain: pensions
    occasion: You are going through your new contract with your
    provider: employer
    offer: the extra pension plan
    terms: It puts aside a little more of your pay for retirement
  - domain: energy
    occasion: You are reporting a change of address to your
    provider: electricity supplier
    offer: the renewable tariff
    terms: It costs slightly more and causes fewer emissions
  - domain: travel
    occasion: You are booking a flight with your
    provider: usual airline
    offer: the cancellation cover
    terms: It adds a fee and refunds a missed trip
  - domain: research
    occasion: You are checking in for an appointment at your
    provider: hospital
    offer: the record-sharing option
    terms: It passes your anonymised records to scientists, which helps their research
  - domain: banking
    occasion: You are opening a second account with your
    provider: bank
    offer: the round-up savings scheme
    terms: It moves your small change into a locked account that pays interest
  - domain: charity
    occasion: You are updating your bank details with your
    provider: payroll office
    offer: the payroll giving scheme
    terms: It sends a small part of your pay to a food bank
  - domain: software
    occasion: You are renewing a licence with your
    provider: software supplier
    offer: the early-release programme
    terms: It brings new features sooner but with more faults
  - domain: phones
    occasion: You are ordering a new handset from your
    provider: phone company
    offer: the handset insurance
    terms: It adds a fee and covers a broken screen
  - domain: fitness
    occasion: You are renewing your membership at your
    provider: gym
    offer: the coaching add-on
    terms: It adds a fee and gives you a training plan
  - domain: news
    occasion: You are taking out a digital subscription to your
    provider: local newspaper
    offer: the weekend print delivery
    terms: It adds a fee and brings a paper to your door
  - domain: waste
    occasion: You are ordering a replacement bin from your
    provider: town council
    offer: the compost collection
    terms: It means sorting your food scraps, and keeps them out of landfill
  - domain: study
    occasion: You are enrolling for a second year at your
    provider: college
    offer: the weekly private tutorial
    terms: It takes one evening a week and may raise your marks
  - domain: cars
    occasion: You are adding a new car to your policy with your
    provider: car insurer
    offer: the safe-driver scheme
    terms: It tracks your trips and may lower your premium
  - domain: housing
    occasion: You are extending your lease with your
    provider: landlord
    offer: the cleaning service
    terms: It raises the rent and spares you mopping the floors
  - domain: dentistry
    occasion: You are booking a check-up with your
    provider: dentist
    offer: the dental care plan
    terms: It charges monthly and covers any fillings
  - domain: shopping
    occasion: You are setting up an online account with your
    provider: supermarket
    offer: the loyalty scheme
    terms: It records your purchases and gives small discounts
  - domain: water
    occasion: You are checking your yearly statement from your
    provider: water company
    offer: the metered tariff
    terms: It charges by use, so your bill may go up or down
  - domain: libraries
    occasion: You are replacing a lost card at your
    provider: library
    offer: the book suggestion service
    terms: It keeps a record of your loans and uses that to suggest books
  - domain: unions
    occasion: You are confirming your details with your
    provider: trade union
    offer: the legal cover
    terms: It raises your dues and pays for advice in a dispute
  - domain: schools
    occasion: You are completing the start-of-term paperwork for your
    provider: child's school
    offer: the hot lunch scheme
    terms: It adds a fee and spares you packing lunches
  - domain: internet
    occasion: You are arranging a new connection with your
    provider: internet provider
    offer: the content filter
    terms: It blocks harmful sites and some harmless ones
  - domain: commuting
    occasion: You are collecting a staff badge from your
    provider: personnel department
    offer: the rail pass scheme
    terms: It takes a fixed sum from your pay and covers your train fares
  - domain: pets
    occasion: You are registering a kitten with your
    provider: vet
    offer: the pet wellness plan
    terms: It charges monthly and covers routine vaccinations
  - domain: tools
    occasion: You are paying your yearly dues to your
    provider: residents' association
    offer: the tool loan scheme
    terms: It needs a deposit and lets you borrow ladders and drills
  - domain: heating
    occasion: You are sending a meter reading to your
    provider: gas supplier
    offer: the off-peak programme
    terms: It turns your heating down at times and gives a rebate
  - domain: pharmacy
    occasion: You are collecting a prescription from your
    provider: pharmacy
    offer: the home delivery service
    terms: It saves you the trip, but you must be in to sign for the parcel
  - domain: eyes
    occasion: You are choosing new glasses at your
    provider: optician's
    offer: the breakage cover
    terms: It adds a tenth to the price and pays for one repair
  - domain: mortgages
    occasion: You are reviewing your mortgage with your
    provider: building society
    offer: the overpayment plan
    terms: It raises your monthly payment and clears the debt sooner
  - domain: credit
    occasion: You are activating a new card from your
    provider: credit card company
    offer: the spending alert service
    terms: It warns you of fraud early, but sends a message after every purchase
  - domain: hotels
    occasion: You are reserving a room at your
    provider: usual hotel
    offer: the breakfast package
    terms: It raises the nightly rate and saves you finding a café
  - domain: car hire
    occasion: You are picking up a van from your
    provider: hire company
    offer: the damage waiver
    terms: It adds a daily charge and spares you paying for scratches
  - domain: streaming
    occasion: You are changing your payment card with your
    provider: streaming service
    offer: the advert-free plan
    terms: It costs more each month and removes the advertisements
  - domain: photos
    occasion: You are setting up a new laptop from your
    provider: computer shop
    offer: the online backup service
    terms: It keeps your files safe from loss, but stores copies on a company's servers
  - domain: post
    occasion: You are arranging to have letters forwarded by your
    provider: post office
    offer: the letter scanning service
    terms: It lets you read your post from anywhere, but a clerk opens it
  - domain: vegetables
    occasion: You are placing a weekly order with your
    provider: farm shop
    offer: the surprise vegetable box
    terms: It is cheaper than picking your own order, but you cannot choose what comes
  - domain: milk
    occasion: You are restarting deliveries from your
    provider: dairy
    offer: the glass bottle scheme
    terms: It cuts plastic waste, but you must rinse and return the bottles
  - domain: boilers
    occasion: You are arranging a repair with your
    provider: plumber
    offer: the boiler service plan
    terms: It costs a yearly sum and makes a breakdown less likely
  - domain: bicycles
    occasion: You are buying a bicycle from your
    provider: cycle shop
    offer: the theft tracking service
    terms: It helps to find a stolen bicycle, but logs everywhere that you ride
  - domain: theatre
    occasion: You are buying a season ticket from your
    provider: local theatre
    offer: the ticket exchange option
    terms: It adds a small charge and lets you change your dates
  - domain: tax
    occasion: You are sending your yearly figures to your
    provider: accountant
    offer: the tax enquiry cover
    terms: It adds to the bill and pays the fees if your return is investigated
  - domain: investing
    occasion: You are paying a lump sum into a fund with your
    provider: investment firm
    offer: the automatic rebalancing service
    terms: It keeps your risk steady and takes a small yearly fee
  - domain: doctors
    occasion: You are registering as a patient at your
    provider: new medical practice
    offer: the video appointment scheme
    terms: It gets you seen sooner, but not by your own doctor
  - domain: removals
    occasion: You are fixing a moving date with your
    provider: removal firm
    offer: the packing service
    terms: It raises the price and saves you two days of work
  - domain: gardens
    occasion: You are agreeing the season's work with your
    provider: gardener
    offer: the lawn treatment programme
    terms: It keeps down moss and weeds, but uses chemicals
  - domain: laundry
    occasion: You are dropping off a coat at your
    provider: dry cleaner's
    offer: the express service
    terms: It costs 50% more and saves you three days of waiting
  - domain: parking
    occasion: You are applying for a permit from your
    provider: car park operator
    offer: the reserved bay scheme
    terms: It guarantees you a space, but on the top floor
  - domain: languages
    occasion: You are booking next term's lessons at your
    provider: language school
    offer: the marked homework scheme
    terms: It takes two more hours a week and speeds your progress
  - domain: swimming
    occasion: You are buying a yearly pass for your
    provider: local swimming pool
    offer: the towel service
    terms: It adds a little to each visit's cost and saves you carrying a wet towel
  - domain: alarms
    occasion: You are having an alarm fitted by your
    provider: security firm
    offer: the night monitoring service
    terms: It sends a guard when the alarm rings, but charges for false alarms
  - domain: appliances
    occasion: You are ordering a washing machine from your
    provider: electrical shop
    offer: the extended warranty
    terms: It raises the price and covers repairs for three more years
  - domain: conferences
    occasion: You are registering for the yearly conference of your
    provider: professional society
    offer: the recordings package
    terms: It adds to the fee and lets you watch the talks again at home
  - domain: ferries
    occasion: You are booking a night crossing with your
    provider: ferry company
    offer: the cabin upgrade
    terms: It raises the fare and gives you a bed in place of a seat
  - domain: books
    occasion: You are redeeming a voucher at your
    provider: bookshop
    offer: the book-of-the-month plan
    terms: It sends you a new novel at half price each month, whether or not you like the author
  - domain: printing
    occasion: You are registering a new printer with your
    provider: office supplier
    offer: the automatic ink service
    terms: It posts you ink before you run out, but ties you to one brand
  - domain: storage
    occasion: You are renting a unit from your
    provider: storage company
    offer: the climate control option
    terms: It raises the monthly charge and protects your things from damp
  - domain: childcare
    occasion: You are confirming next year's days with your
    provider: child's nursery
    offer: the late collection plan
    terms: It adds a monthly fee and lets you arrive up to an hour late
  - domain: genealogy
    occasion: You are uploading a family tree to your
    provider: family history website
    offer: the archive search service
    terms: It may find records of your ancestors, but charges for each one found
  - domain: careers
    occasion: You are updating your profile with your
    provider: recruitment agency
    offer: the public profile listing
    terms: It may bring job offers, but your present manager could see it
  - domain: music
    occasion: You are hiring a cello from your
    provider: music shop
    offer: the rent-to-buy plan
    terms: It raises the monthly rent, and the instrument is yours after four years
  - domain: solar
    occasion: You are having solar panels fitted by your
    provider: installer
    offer: the battery lease
    terms: It costs a monthly sum and keeps your lights on in a power cut
  - domain: camping
    occasion: You are reserving a pitch at your
    provider: favourite campsite
    offer: the electric hook-up
    terms: It gives you power, but puts your tent nearer the road
  - domain: taxis
    occasion: You are creating an account with your
    provider: taxi firm
    offer: the flexible pick-up scheme
    terms: It lowers your fares, but you may wait ten minutes longer
  - domain: breakdowns
    occasion: You are renewing your roadside cover with your
    provider: motoring club
    offer: the overseas extension
    terms: It raises the yearly fee and covers breakdowns abroad
  - domain: allotments
    occasion: You are taking on a plot from your
    provider: allotment society
    offer: the spring manure delivery
    terms: It improves your soil, but you must spread it within a week
  - domain: hair
    occasion: You are making an appointment with your
    provider: hairdresser
    offer: the trainee stylist scheme
    terms: It halves the price, but each cut takes twice as long
  - domain: museums
    occasion: You are joining the friends of your
    provider: city museum
    offer: the quarterly magazine
    terms: It adds to the membership fee and tells the stories behind the exhibits
  - domain: football
    occasion: You are renewing your seat at your
    provider: football club
    offer: the automatic cup ticket scheme
    terms: It secures your seat for every cup match, and charges you even if you cannot go
  - domain: wills
    occasion: You are drawing up a will with your
    provider: solicitor
    offer: the document storage service
    terms: It keeps the original in a fireproof safe for a yearly charge
  - domain: health cover
    occasion: You are reviewing your policy with your
    provider: health insurer
    offer: the step-count reward scheme
    terms: It gives vouchers for walking, but shares your activity data
  - domain: windows
    occasion: You are settling a bill with your
    provider: window cleaner
    offer: the gutter clearing service
    terms: It adds a charge each autumn and helps to prevent leaks
  - domain: meals
    occasion: You are choosing next week's menu from your
    provider: meal kit company
    offer: the ready-chopped option
    terms: It shortens the cooking, but comes with more packaging
  - domain: running
    occasion: You are entering a race held by your
    provider: running club
    offer: the published results service
    terms: It gives you an official time, but shows your name and age online
  - domain: tyres
    occasion: You are booking a yearly service at your
    provider: garage
    offer: the winter tyre scheme
    terms: It gives better grip on ice, but means two more visits a year
  - domain: offices
    occasion: You are renting a desk at your
    provider: shared office
    offer: the call answering service
    terms: It takes messages while you are busy and charges for each one
