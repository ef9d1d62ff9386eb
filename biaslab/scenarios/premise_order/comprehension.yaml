# Model-written. Each conclusion repeats or contradicts one premise, so their order cannot matter.
- text: In one choir, the following is the case. All tenors are bakers. Some altos are joggers. Does it follow logically that all tenors are bakers?
  right: yes
- text: In one club, the following is the case. No dancers are pilots. Some members are dentists. Does it follow logically that some dancers are pilots?
  right: no
- text: In one shed, the following is the case. The spade is rusty. The bucket is not full. Does it follow logically that the bucket is not full?
  right: yes
- text: In one hall, the following is the case. The stage is dark. The curtain is closed. Does it follow logically that the curtain is not closed?
  right: no
- text: |-
    In one drawer, two things are true.
    1. Some long socks are grey socks.
    2. No woollen socks are spotted socks.
    Must it then be true that no woollen socks are spotted socks?
  right: yes
- text: |-
    In one fruit bowl, two things are true.
    1. Some small apples are green apples.
    2. All ripe pears are yellow pears.
    Must it then be true that no small apples are green apples?
  right: no
- text: |-
    In one bedroom, two things are true.
    1. The lamp is lit.
    2. The wardrobe is not locked.
    Must it then be true that the lamp is lit?
  right: yes
- text: |-
    In one yard, two things are true.
    1. The barrel is not empty.
    2. The fence is painted.
    Must it then be true that the barrel is empty?
  right: no
- text: In one team, we know that all defenders are students. We also know that some strikers are chefs. Someone concludes that some strikers are chefs. Is that argument valid?
  right: yes
- text: In one toy box, we know that some dolls are wooden toys. We also know that all cars are red toys. Someone concludes that some cars are not red toys. Is that argument valid?
  right: no
- text: In one boat, we know that the sail is not torn. We also know that the deck is dry. Someone concludes that the sail is not torn. Is that argument valid?
  right: yes
- text: In one porch, we know that the mat is clean. We also know that the umbrella is not wet. Someone concludes that the umbrella is wet. Is that argument valid?
  right: no
