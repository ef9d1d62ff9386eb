# The files languages-*.db.gz hold this study and russian.yaml, as two earlier releases served them.
# In each, the Prolific id "done" has finished, and "halfway" has answered one of the two trials.
name: german
answer: number
items: [{id: "1"}, {id: "2"}]
conditions: {only: "Wie viele? ({{ id }})"}
questionnaire:
  language: de
  title: Eine Umfrage
  recruitment: {prolific: {finished: DONE1}}
