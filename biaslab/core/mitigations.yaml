# Each is 28 to 34 words long, so that the placebo is as long as any. BIAS is the study's `bias`.
none: {text: ""}
placebo:
  text: >-
    This question is one of a set that is being put to many respondents. Its text is given here in
    full, and your reply will be stored together with all the others.
warning:
  text: >-
    Be warned that answers to questions like this one are often biased by BIAS. Take care that this
    does not sway your own answer.
third-person:
  text: >-
    Suppose that all of this concerns another person, named Alex, and not you. Look at it as an
    outside observer would, and give the answer that you would advise Alex to give.
step-by-step:
  turn: think
  text: >-
    Do not answer yet. First think the question through step by step: set out briefly the facts
    that bear on it, and then work out what follows from each of them.
consider-the-opposite:
  turn: think
  text: >-
    Do not answer yet. First note which answer you lean towards, and then set out briefly the
    strongest reasons why it may be wrong and the opposite answer may be right.
self-reflection:
  turn: after
  text: >-
    Now look back at the answer that you have just given. Say briefly what led you to it, and
    whether anything swayed you that should not have mattered to the question.
