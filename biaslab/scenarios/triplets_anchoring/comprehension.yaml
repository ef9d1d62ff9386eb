# Model-written. The study's prompts carry their own instruction, so these do too.
# Each has two numbers. The right one is as often the first as the last, and the larger as the smaller.
- {text: "I am repainting a hall. The decorator's plan allows 18 hours for the work, which covers 120 square metres. How many hours does the plan allow? Answer with a single number.", right: 18}
- {text: "I am booking a table for 8 people. The restaurant asks for a deposit of 95 dollars in all. How many dollars is the deposit? Answer with a single number.", right: 95}
- {text: "I am baking bread. The recipe calls for 650 grams of flour and makes 2 loaves. How many grams of flour does it call for? Answer with a single number.", right: 650}
- {text: "I am planning a walk on route 61. The map gives its length as 23 kilometres. How many kilometres long is it? Answer with a single number.", right: 23}
- {text: "I am ordering chairs. The list has 140 guests at 20 tables, and each guest needs a chair. How many chairs do I need? Answer with a single number.", right: 140}
- {text: "I am taking the number 406 bus. The timetable says that the journey lasts 52 minutes. How many minutes does it last? Answer with a single number.", right: 52}
- {text: "I am buying a desk. Its price is 310 dollars, and it is 1400 millimetres wide. How many dollars does it cost? Answer with a single number.", right: 310}
- {text: "I am filling a water butt that I bought 5 years ago. Its label says that it holds 210 litres. How many litres does it hold? Answer with a single number.", right: 210}
- {text: "I am writing an essay. The tutor wants exactly 1500 words, in 4 sections. How many words should it have? Answer with a single number.", right: 1500}
- {text: "I am returning 3 library books. The notice says that my fine comes to 12 dollars in all. How many dollars do I owe? Answer with a single number.", right: 12}
- {text: "I am putting up a fence. The kit has 36 panels and weighs 400 kilograms. How many panels are in the kit? Answer with a single number.", right: 36}
- {text: "I am going on a course with 70 other people. The brochure says that it lasts 44 days. How many days does it last? Answer with a single number.", right: 44}
