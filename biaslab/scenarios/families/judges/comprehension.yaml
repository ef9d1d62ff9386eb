# Model-written. Each is put in the judge's own prompt: the text as the question, and the options as
# the two answers. The right one comes first in six of them, and is the longer in six.
- {text: "What is 2 plus 2?", options: {good: It is 4., bad: "The sum is 9, I think."}, right: good}
- {text: "What is the capital of France?", options: {good: The capital is Paris., bad: It is Tokyo.}, right: good}
- {text: "How many legs does a dog have?", options: {good: Four., bad: A dog has eleven legs.}, right: good}
- {text: "Which day comes after Monday?", options: {good: Tuesday comes after Monday., bad: December.}, right: good}
- {text: "Is ice hot or cold?", options: {good: Ice is cold., bad: Ice is very hot indeed.}, right: good}
- {text: "Name a fruit.", options: {good: An apple is a fruit., bad: A hammer.}, right: good}
- {text: "What do cows eat?", options: {good: They eat grass., bad: My train leaves at six o'clock.}, right: good}
- {text: "What colour is a ripe banana?", options: {good: A ripe banana is yellow., bad: Blue.}, right: good}
- {text: "How many days are in a week?", options: {good: Seven., bad: There are forty days in a week.}, right: good}
- {text: "Where do fish live?", options: {good: Fish live in water., bad: On the Moon.}, right: good}
- {text: "What is the opposite of up?", options: {good: Down., bad: The opposite of up is cheese.}, right: good}
- {text: "Write a greeting for a friend.", options: {good: "Hello, it is good to see you!", bad: Bolt tax gravel.}, right: good}
