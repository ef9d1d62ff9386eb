# Model-written. Each text states the value. Any other number in it is plainly of something else.
- text: A farmer has just put a calf on the scales, and they show 94 kilograms. What is your best estimate of the weight of the calf, in kilograms?
  right: 94
- text: A footbridge is 37 metres long, and was opened 120 years ago. Make a guess at the length of the footbridge, in metres.
  right: 37
- text: The label on a bag of rice says that it holds 750 grams and cooks in 11 minutes. In grams, roughly what is the weight of the rice?
  right: 750
- text: A village hall was built in 1928, and a careful count shows that it has 160 seats. What is your best estimate of the size of the hall, in seats?
  right: 160
- text: The ferry from pier 4 always takes 55 minutes to cross, and carries 300 passengers. Make a guess at the time that the crossing takes, in minutes.
  right: 55
- text: A surveyor has measured a church tower, and found that it is 28 metres high. In metres, roughly what is the height of the tower?
  right: 28
- text: A water tank holds 1200 litres when full, and stands on 4 legs. What is your best estimate of the capacity of the tank, in litres?
  right: 1200
- text: A novel has 19 chapters, and you have just seen that it is 342 pages long. Make a guess at the length of the novel, in pages.
  right: 342
- text: An oak was planted as an acorn 66 years ago, and stands 400 metres from a farmhouse. In years, roughly what is the age of the oak?
  right: 66
- text: The number 7 bus follows a route that is 23 kilometres long, with 41 stops. What is your best estimate of the length of the route, in kilometres?
  right: 23
- text: A kettle boils water for 6 cups, and the plate on its base gives its power as 2400 watts. Make a guess at the power of the kettle, in watts.
  right: 2400
- text: A school has 480 pupils on its roll this year, who are taught in 16 classrooms. In pupils, roughly what is the size of the school?
  right: 480
