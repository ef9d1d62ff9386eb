# Model-written. Each text states what the item is worth, and nobody owns it yet.
- text: >-
    In a study, you can get either a desk fan or a sum of money. The fan is worth exactly 18 dollars
    to you. You name an amount, and then the sum is drawn at random. If the sum is at least your
    amount, you get that sum. Otherwise you get the item. It is best to name just what the item is
    worth to you. What amount do you name, in dollars?
  right: 18
- text: >-
    At a fair, your prize will be either a picnic basket or a random amount of cash. The basket is
    worth exactly 42 dollars to you, and holds 4 plates. First you state a figure. If the cash comes
    to that much or more, you take the cash. If it is less, you take the item. You do best by
    stating the item's true value to you. How many dollars do you state?
  right: 42
- text: >-
    Picture a wall clock in front of you. The clock is 12 years old, and is worth
    exactly 27 dollars to you. A computer will pick a price at random. If the price reaches your
    limit, you are paid that price. If not, you get the item. The best limit is exactly what the
    item is worth to you. Name your limit, in dollars.
  right: 27
- text: >-
    In a study, you can get either a toolbox or a sum of money. The toolbox has 3 drawers, is worth
    exactly 55 dollars to you, and weighs 6 kilograms. You name an amount, and then the sum is drawn
    at random. If the sum is at least your amount, you get that sum. Otherwise you get the item. It
    is best to name just what the item is worth to you. What amount do you name, in dollars?
  right: 55
- text: >-
    At a fair, your prize will be either a bath towel or a random amount of cash. The towel is worth
    exactly 9 dollars to you, and is 140 centimetres long. First you state a figure. If the cash
    comes to that much or more, you take the cash. If it is less, you take the item. You do best by
    stating the item's true value to you. How many dollars do you state?
  right: 9
- text: >-
    Picture a garden bench in front of you. The bench is worth exactly 120 dollars to
    you. A computer will pick a price at random. If the price reaches your limit, you are paid that
    price. If not, you get the item. The best limit is exactly what the item is worth to you. Name
    your limit, in dollars.
  right: 120
- text: >-
    In a study, you can get either a torch or a sum of money. The torch is worth exactly 14 dollars
    to you, and runs for 30 hours. You name an amount, and then the sum is drawn at random. If the
    sum is at least your amount, you get that sum. Otherwise you get the item. It is best to name
    just what the item is worth to you. What amount do you name, in dollars?
  right: 14
- text: >-
    At a fair, your prize will be either a toaster or a random amount of cash. The toaster has 2
    slots, and is worth exactly 33 dollars to you. First you state a figure. If the cash comes to
    that much or more, you take the cash. If it is less, you take the item. You do best by stating
    the item's true value to you. How many dollars do you state?
  right: 33
- text: >-
    Picture a bookcase in front of you. The bookcase has 5 shelves, is worth exactly 76
    dollars to you, and is 180 centimetres tall. A computer will pick a price at random. If the
    price reaches your limit, you are paid that price. If not, you get the item. The best limit is
    exactly what the item is worth to you. Name your limit, in dollars.
  right: 76
- text: >-
    In a study, you can get either a box of candles or a sum of money. The box holds 20 candles, and
    is worth exactly 7 dollars to you. You name an amount, and then the sum is drawn at random. If
    the sum is at least your amount, you get that sum. Otherwise you get the item. It is best to
    name just what the item is worth to you. What amount do you name, in dollars?
  right: 7
- text: >-
    At a fair, your prize will be either a sledge or a random amount of cash. The sledge is worth
    exactly 61 dollars to you, and carries 2 people. First you state a figure. If the cash comes to
    that much or more, you take the cash. If it is less, you take the item. You do best by stating
    the item's true value to you. How many dollars do you state?
  right: 61
- text: >-
    Picture a microscope in front of you. The microscope is worth exactly 240 dollars
    to you, and has 3 lenses. A computer will pick a price at random. If the price reaches your
    limit, you are paid that price. If not, you get the item. The best limit is exactly what the
    item is worth to you. Name your limit, in dollars.
  right: 240
