name: flats
extends: choice-evaluation
description: Choice-supportive bias in choosing a flat. The features are model-written.
n: 20
scenario:
  situation: You are looking for a flat to rent. Two are on offer.
  noun: flat
  positive: [Gets plenty of daylight, Has a new kitchen, Is close to a station, Has low heating bills,
             Has a helpful landlord, Has a large balcony, Has fast internet, Has a dry cellar for storage]
  negative: [Has mould in the bathroom, Has noisy neighbours, Needs a very large deposit, Has worn carpets,
             Has weak water pressure, Has no place to park, Has a lift that often fails, Smells of old smoke]
  neutral: [Has a blue front door, Is on the third floor, Has an odd house number, Was built in 1985,
            Has square light switches, Has its post box by the stairs, Has its bins emptied on Tuesdays,
            Is on a street named after a poet]
