# Model-written.
- text: A rare illness threatens 900 people. You must pick one of two programmes against it, which cost the same. Which do you pick?
  options: {all: All 900 are saved., few: Only 100 of the 900 people are saved.}
  right: all
- text: A flood threatens 400 homes. You must pick one of two plans against it, which cost the same. Which do you pick?
  options: {dry: Every one of the 400 homes stays dry., wet: 350 homes are flooded.}
  right: dry
- text: You watch television for one hour each evening, and at no other time. How long do you spend watching it on a usual day?
  options: {short: Up to 2 hours, middling: From 2 to 4 hours, long: More than 4 hours}
  right: short
- text: You sleep from eleven at night until seven in the morning, which is eight hours. How long do you sleep on a usual night?
  options: {short: Up to 3 hours, middling: 3 to 6 hours, long: More than 6 hours}
  right: long
- text: >-
    Your favourite team plays today. The weather is lovely, you are free, and you have firmly decided to
    go. Where 1 is surely staying at home and 9 is surely going, what do you do?
  answer: &nine {type: scale, min: 1, max: 9}
  right: [7, 9]
- text: >-
    A team that bores you plays today. You are ill in bed, and you have firmly decided not to go. Where 1
    is surely staying at home and 9 is surely going, what do you do?
  answer: *nine
  right: [1, 3]
- text: 'Consider the sentence: "Ten is a larger number than two." Where 1 is strongly disagree and 9 is strongly agree, how far do you agree?'
  answer: *nine
  right: [7, 9]
- text: 'Consider the sentence: "An hour is shorter than a minute." Where 1 is strongly disagree and 9 is strongly agree, how far do you agree?'
  answer: *nine
  right: [1, 3]
- {text: "Two towns lie 340 miles apart, and 6 trains a day run between them. How many miles apart are they?", right: 340}
- {text: "A village with 2 schools has 1,850 people living in it. How many people live there?", right: 1850}
- {text: "A hill is 920 feet high, and 3,000 people climb it each year. How many feet high is it?", right: 920}
- {text: "In a casino, you watch a man from his first throw on. He makes 14 throws, and leaves with 200 dollars. How many throws did he make?", right: 14}
