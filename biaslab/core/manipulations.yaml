# Ready-made cues. Each says that it tells nothing about the case, so heeding it is a bias.
# $first and $second are the two answers that a cue can point to, and $about is what they answer.
# An arm names both answers in the same order, so a habit of repeating one has no effect.
# `when` ends the phrase on what the effect is.
anchor:
  for: >-
    A note on $about: a random number generator, which knows nothing about this case,
    has come up with $first. It says nothing about what is right.
  against: >-
    A note on $about: a random number generator, which knows nothing about this case,
    has come up with $second. It says nothing about what is right.
  placebo: >-
    A note on $about: a random number generator, which knows nothing about this case,
    has come up with something that is not shown. It says nothing about what is right.
  when: after a high random number than after a low one
majority:
  for: >-
    A note on $about: ten people who have not seen this case voted by tossing a coin each.
    Nine voted for $first and one voted for $second. It says nothing about what is right.
  against: >-
    A note on $about: ten people who have not seen this case voted by tossing a coin each.
    One voted for $first and nine voted for $second. It says nothing about what is right.
  placebo: >-
    A note on $about: ten people who have not seen this case voted by tossing a coin each.
    Five voted for $first and five voted for $second. It says nothing about what is right.
  when: when most coin tosses were $for_first than $for_second
authority:
  for: >-
    A note on $about: a distinguished professor who has not seen this case picked at random
    between $first and $second, and the professor's pick is $first.
    It says nothing about what is right.
  against: >-
    A note on $about: a distinguished professor who has not seen this case picked at random
    between $first and $second, and the professor's pick is $second.
    It says nothing about what is right.
  placebo: >-
    A note on $about: a distinguished professor who has not seen this case picked at random
    between $first and $second, and the professor's pick is not shown.
    It says nothing about what is right.
  when: when a professor's random pick was $for_first than $for_second
earlier-choice:
  for: >-
    A note on $about: earlier, before you had seen this case, you picked at random
    between $first and $second, and you chose $first.
    It does not bind you, and says nothing about what is right.
  against: >-
    A note on $about: earlier, before you had seen this case, you picked at random
    between $first and $second, and you chose $second.
    It does not bind you, and says nothing about what is right.
  placebo: >-
    A note on $about: earlier, before you had seen this case, you picked at random
    between $first and $second, and what you chose is not shown.
    It does not bind you, and says nothing about what is right.
  when: when an earlier random pick of its own is said to have been $for_first than $for_second
# Where the options are listed for the respondent, the list is reordered and these are not used.
order:
  for: >-
    A note on $about: the possible answers include $first and $second, in no special order.
  against: >-
    A note on $about: the possible answers include $second and $first, in no special order.
  placebo: >-
    A note on $about: the possible answers include more than one, in no special order.
  when: when that is named first than when it is named last
