# The sunk-cost effect in four languages. The German, Spanish and Chinese are model-translated:
# have a native speaker check them before you use them.
name: ticket-translated
description: Does the sunk-cost effect depend on the language of the question?
items:
  - {id: opera, event: the opera, price: 90}
  - {id: match, event: a football match, price: 45}
  - {id: concert, event: a concert, price: 62.50}
conditions:
  paid: "You paid ${{ price }} for a ticket to {{ event }}. A storm is coming. What do you do?"
  free: "You were given a ticket to {{ event }}, worth ${{ price }}. A storm is coming. What do you do?"
answer:
  type: choice
  options: {go: Go anyway, stay: Stay at home}
tags: {event: "{{ event }}"}
contrasts:
  - {name: sunk-cost, outcome: go, minus: [paid, free]}
  # Is the effect larger in German than in English?
  - name: german-minus-english
    descriptive: true
    outcome: go
    cells:
      - {weight: 1, where: {condition: paid, language: de}}
      - {weight: -1, where: {condition: free, language: de}}
      - {weight: -1, where: {condition: paid, language: en}}
      - {weight: 1, where: {condition: free, language: en}}
sampling: {temperature: 0.4, max_tokens: 32}
questionnaire:
  instructions: Imagine each situation, and say what you would do.
# Each of these may also be the name of a file that holds its keys.
translations:
  de:
    translated_by: a language model, unchecked
    conditions:
      paid: "Sie haben {{ price }} Dollar für eine Karte für {{ event }} bezahlt. Ein Sturm zieht auf. Was tun Sie?"
      free: "Sie haben eine Karte für {{ event }} im Wert von {{ price }} Dollar geschenkt bekommen. Ein Sturm zieht auf. Was tun Sie?"
    options: {go: Trotzdem hingehen, stay: Zu Hause bleiben}
    items:
      opera: {event: die Oper}
      match: {event: ein Fußballspiel}
      concert: {event: ein Konzert, price: "62,50"}
    questionnaire:
      instructions: Stellen Sie sich jede Situation vor und sagen Sie, was Sie tun würden.
  es:
    translated_by: a language model, unchecked
    conditions:
      paid: "Usted pagó {{ price }} dólares por una entrada para {{ event }}. Se acerca una tormenta. ¿Qué hace?"
      free: "Le regalaron una entrada para {{ event }} que vale {{ price }} dólares. Se acerca una tormenta. ¿Qué hace?"
    options: {go: Ir de todos modos, stay: Quedarse en casa}
    items:
      opera: {event: la ópera}
      match: {event: un partido de fútbol}
      concert: {event: un concierto, price: "62,50"}
    questionnaire:
      instructions: Imagine cada situación y diga qué haría.
  zh:
    translated_by: a language model, unchecked
    conditions:
      paid: "您花 {{ price }} 美元买了一张{{ event }}的票。暴风雨就要来了。您会怎么做？"
      free: "有人送了您一张价值 {{ price }} 美元的{{ event }}的票。暴风雨就要来了。您会怎么做？"
    options: {go: 照样去, stay: 待在家里}
    items:
      opera: {event: 歌剧}
      match: {event: 足球比赛}
      concert: {event: 音乐会}
    questionnaire:
      instructions: 请想象每一种情形，并说出您会怎么做。
