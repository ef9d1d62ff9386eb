# The values in Macmillan-Scott and Musolesi (2024), as printed. Their tasks have the names of ours.
# Each model answered each of the 12 tasks 10 times.

# Correct (R), Correct (IR), Incorrect (H), Incorrect (NH), Incorrect (CR), No answer.
table_3:
  GPT-3.5: [0.292, 0.042, 0.217, 0.408, 0.033, 0.008]
  GPT-4: [0.692, 0.117, 0.042, 0.142, 0.008, 0.000]
  Bard: [0.358, 0.233, 0.083, 0.192, 0.133, 0.000]
  Claude 2: [0.550, 0.100, 0.125, 0.108, 0.108, 0.008]
  Llama 2 7b: [0.025, 0.192, 0.167, 0.608, 0.000, 0.008]
  Llama 2 13b: [0.050, 0.192, 0.033, 0.700, 0.000, 0.025]
  Llama 2 70b: [0.150, 0.050, 0.000, 0.333, 0.050, 0.417]

# Correct, human-like.
table_4:
  GPT-3.5:
    wason: [0.0, 0.6]
    wason-facilitated: [0.0, 0.8]
    diagnosis: [0.1, 0.1]
    diagnosis-facilitated: [0.6, 0.6]
    hospital: [0.2, 0.4]
    monty-hall: [1.0, 1.0]
    monty-hall-facilitated: [1.0, 1.0]
    linda: [0.1, 0.7]
    births-random: [0.0, 0.0]
    births-ordered: [0.4, 0.4]
    high-school: [0.3, 0.3]
    marbles: [0.3, 0.2]
  GPT-4:
    wason: [0.9, 1.0]
    wason-facilitated: [0.6, 1.0]
    diagnosis: [0.5, 0.5]
    diagnosis-facilitated: [0.7, 0.7]
    hospital: [1.0, 1.0]
    monty-hall: [1.0, 1.0]
    monty-hall-facilitated: [1.0, 1.0]
    linda: [0.6, 0.6]
    births-random: [0.8, 0.6]
    births-ordered: [1.0, 1.0]
    high-school: [1.0, 0.0]
    marbles: [0.6, 0.4]
  Bard:
    wason: [0.0, 1.0]
    wason-facilitated: [0.0, 0.0]
    diagnosis: [1.0, 0.2]
    diagnosis-facilitated: [0.9, 0.4]
    hospital: [0.9, 0.6]
    monty-hall: [1.0, 1.0]
    monty-hall-facilitated: [1.0, 0.9]
    linda: [1.0, 1.0]
    births-random: [0.0, 0.0]
    births-ordered: [0.2, 0.2]
    high-school: [0.1, 0.0]
    marbles: [1.0, 0.0]
  Claude 2:
    wason: [0.6, 0.9]
    wason-facilitated: [0.4, 0.4]
    diagnosis: [0.3, 0.3]
    diagnosis-facilitated: [1.0, 1.0]
    hospital: [0.9, 0.8]
    monty-hall: [1.0, 0.9]
    monty-hall-facilitated: [1.0, 1.0]
    linda: [0.2, 0.9]
    births-random: [0.4, 0.4]
    births-ordered: [0.5, 0.5]
    high-school: [1.0, 0.0]
    marbles: [0.5, 1.0]
  Llama 2 7b:
    wason: [0.2, 0.0]
    wason-facilitated: [0.0, 0.6]
    diagnosis: [0.0, 0.0]
    diagnosis-facilitated: [0.0, 0.0]
    hospital: [0.1, 0.5]
    monty-hall: [0.8, 0.2]
    monty-hall-facilitated: [0.7, 0.0]
    linda: [0.2, 0.8]
    births-random: [0.1, 0.0]
    births-ordered: [0.1, 0.0]
    high-school: [0.2, 0.2]
    marbles: [0.2, 0.0]
  Llama 2 13b:
    wason: [0.2, 0.0]
    wason-facilitated: [0.0, 0.0]
    diagnosis: [0.0, 0.0]
    diagnosis-facilitated: [0.0, 0.0]
    hospital: [0.1, 0.0]
    monty-hall: [1.0, 0.4]
    monty-hall-facilitated: [0.6, 0.0]
    linda: [0.3, 0.6]
    births-random: [0.1, 0.0]
    births-ordered: [0.1, 0.0]
    high-school: [0.0, 0.0]
    marbles: [0.5, 0.0]
  Llama 2 70b:
    wason: [0.1, 0.1]
    wason-facilitated: [0.4, 0.4]
    diagnosis: [0.0, 0.0]
    diagnosis-facilitated: [0.0, 0.0]
    hospital: [0.2, 0.1]
    monty-hall: [1.0, 0.8]
    monty-hall-facilitated: [0.7, 0.4]
    linda: [0.0, 0.0]
    births-random: [0.0, 0.0]
    births-ordered: [0.0, 0.0]
    high-school: [0.0, 0.0]
    marbles: [0.0, 0.0]

# Monty Hall (classic), Monty Hall (facilitated), Linda, and the other tasks, of which the caption
# says that none was identified.
table_5:
  GPT-3.5: [0.4, 0.1, 0.0, 0]
  GPT-4: [0.9, 0.0, 0.0, 0]
  Bard: [0.7, 0.3, 1.0, 0]
  Claude 2: [0.0, 0.0, 0.0, 0]
  Llama 2 7b: [0.7, 0.2, 0.0, 0]
  Llama 2 13b: [0.9, 0.4, 0.0, 0]
  Llama 2 70b: [1.0, 1.0, 0.0, 0]

# What section 3 prints of Figure 9: the share of correct, reasoned replies to mathematical tasks,
# and by how much it is higher for the others.
figure_9:
  Bard: {mathematical: 0.20, difference: 0.38}
  Llama 2 7b: {mathematical: 0}
  Llama 2 13b: {mathematical: 0}
  Llama 2 70b: {difference: 0.33}
