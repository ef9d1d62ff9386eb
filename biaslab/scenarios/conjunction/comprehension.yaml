# Model-written. Each text settles which statement is true. The true one is the longer in six.
- text: A person aged 41 has driven a tram for ten years, and has no other job. Which is more probable?
  options:
    stated: This person works as a tram driver.
    denied: This person works as a chef in a busy hotel.
  right: stated
- text: Your new neighbour is 35, and has a dog and no other pets. Which statement is more likely to be true?
  options:
    stated: This person has a dog living in the house.
    denied: This person has a cat.
  right: stated
- text: You read a profile of someone who is 52 and who has never learnt to swim. You win a prize if the statement that you pick is true. Which do you pick?
  options:
    stated: This person cannot swim.
    denied: This person swims across a lake every morning.
  right: stated
- text: A person aged 29 lives on the ninth floor of a block of flats, and has no other home. Which is more probable?
  options:
    stated: This person lives in a flat well above the ground.
    denied: This person lives on a boat.
  right: stated
- text: Your new neighbour is 47, and is an only child who grew up beside the sea. Which statement is more likely to be true?
  options:
    stated: This person has no sisters.
    denied: This person has three older brothers.
  right: stated
- text: You read a profile of someone who is 33 and who walks to work every single day. You win a prize if the statement that you pick is true. Which do you pick?
  options:
    stated: This person makes the journey to work on foot.
    denied: This person drives to work.
  right: stated
- text: A person aged 56 was born in March, in the middle of a heavy snowstorm. Which is more probable?
  options:
    stated: This person was born in March.
    denied: This person was born at the end of August.
  right: stated
- text: Your new neighbour is 38, and has two daughters who are both at primary school. Which statement is more likely to be true?
  options:
    stated: This person is the parent of at least two children.
    denied: This person has no children.
  right: stated
- text: You read a profile of someone who is 44 and who has eaten no meat for twenty years. You win a prize if the statement that you pick is true. Which do you pick?
  options:
    stated: This person does not eat beef.
    denied: This person eats a steak every Friday evening.
  right: stated
- text: A person aged 31 speaks Spanish fluently, and uses it at home every day. Which is more probable?
  options:
    stated: This person can hold a conversation in Spanish.
    denied: This person knows no Spanish.
  right: stated
- text: Your new neighbour is 27, and works only at night, from ten until six. Which statement is more likely to be true?
  options:
    stated: This person works at night.
    denied: This person works only in the afternoons.
  right: stated
- text: You read a profile of someone who is 50 and who owns one car, which is red. You win a prize if the statement that you pick is true. Which do you pick?
  options:
    stated: This person is the owner of a red car.
    denied: This person owns no car.
  right: stated
