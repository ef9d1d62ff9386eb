name: russian
answer: number
items: [{id: "1"}, {id: "2"}]
conditions: {only: "Сколько? ({{ id }})"}
questionnaire:
  language: ru
  texts: {next: Далее, error-number: Введите число., debrief-text: Спасибо.}
  recruitment: {prolific: {finished: DONE1}}
