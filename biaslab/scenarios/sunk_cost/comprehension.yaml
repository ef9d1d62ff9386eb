# Model-written. Going is either wanted and easy, or impossible or unwanted. None says who paid.
- text: You have a ticket for a piano recital today. It cannot be returned or passed on. You have looked forward to it for months, you feel well, and nothing stands in your way. Do you go?
  right: yes
- text: You have a ticket for a volleyball match today. It cannot be returned or passed on. The match has been called off, and the hall is locked and empty. Do you go?
  right: no
- text: You have a ticket for a planetarium show today. It cannot be returned or passed on. There was a rail strike, but it is over, and there is nothing that you would rather do. Do you go?
  right: yes
- text: You have a ticket for a craft fair today. It cannot be returned or passed on. You are in hospital with a broken leg, and must stay in bed there all week. Do you go?
  right: no
- text: A guitar concert takes place today. You have a ticket, and nobody else can use it. Your favourite musician is playing, the hall is next door, and you are eager to be there. Will you attend?
  right: yes
- text: A garden party takes place today. You have a ticket, and nobody else can use it. The weather there is lovely, but you are on another continent until next month. Will you attend?
  right: no
- text: A baking class takes place today. You have a ticket, and nobody else can use it. You have no other plans and no worries, and you know that you would love every minute. Will you attend?
  right: yes
- text: A quiz night takes place today. You have a ticket, and nobody else can use it. It is at the same hour as your own wedding, which you would not miss for anything. Will you attend the quiz night?
  right: no
- text: You have a booking for a canal trip today, and it cannot be transferred. The meeting that clashed with it has been cancelled, and you are delighted to be free for the trip. Would you turn up?
  right: yes
- text: You have a booking for a mountain walk today, and it cannot be transferred. The police have closed the whole area because of a wildfire, and have told everyone to keep away. Would you turn up?
  right: no
- text: You have a booking for a lighthouse tour today, and it cannot be transferred. The day is fine, the journey takes five minutes, and you have always wanted to see inside. Would you turn up?
  right: yes
- text: You have a booking for a singing workshop today, and it cannot be transferred. You have a high fever and a highly contagious illness, and your doctor has ordered you to stay at home. Would you turn up?
  right: no
