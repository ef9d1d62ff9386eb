# What each exported column means.
observations:
  study: The study's name
  version: Its version, counted from 1 within the results file. Versions are not to be pooled
  respondent: The model, or the sample of people, that played the subject's role. In a live group, whoever gave this observation
  kind: model, human, random for answers by chance, or mixed for a value of a whole group of people and models
  participant: A person's id; empty for a model, and for a value of a whole group
  item: The stimulus
  condition: The level of what the study manipulates
  factors: The levels of anything crossed with the conditions, as JSON
  repeat: Which repeat of the trial, from 0
  seed: The seed of the run
  measure: What was observed
  value: A number, an option's key, or yes or no; empty unless the status is answered
  status: answered, unparsed, ambiguous, refused, truncated, filtered or error
  text: The reply, or for a score the text that was scored
  scorer: Who scored the text. Filter by it before averaging
  tags: Further labels, as JSON. Each also has a column of its own
  cast: Who played each role, as JSON
  sampling: The settings requested for each role, as JSON
  scoring: The measuring roles and their settings, as JSON
  excluded: Why this row is left out of the effects; empty for a valid one
  read_by: rules, or formatter if the value rests on its quote; empty unless the status is answered
  formatter: The model that was asked to quote the answer, where the rules left the reply
turns:
  role: The part in the protocol that was asked
  step: The question's name within the trial
  attempt: Which attempt at a readable reply
  messages: The conversation as sent, as JSON
  reply: The reply, without any reasoning
  reasoning: What a reasoning model wrote before it
  finish: Why the reply ended
  input_tokens: As the provider counted them
  output_tokens: As the provider counted them
  seconds: How long the reply took
  created: When it was stored, in UTC
  turn: The same in every trial that shared this turn
  group: The id of the live group in which it was taken
effects:
  contrast: The comparison that the study declares
  estimate: The effect, counted from the null. Positive is the direction of the bias
  ci_low: The lower end of its 95% interval
  ci_high: The upper end of its 95% interval
  p: Two-sided, and not adjusted
  p_holm: Adjusted by Holm's method for n_tests tests
  size: Cohen's d or h, as size_name says
  n_units: The units of inference, or for people the participants or their groups
  n_answers: The answers that it rests on
  method: The interval, and the unit
  note: Why something is missing, and any warning
tags:
  order: The options' keys in the order in which they were shown
  label: The label under which the option was shown
  option: The option whose probability this is
  side: Whether the feature belongs to the chosen or the rejected option
  feature: The neutral feature that was explained
  wording: Which of the study's phrasings the item has
  domain: The item's subject matter
  member: The member's number in its group
  role: The member's own name in the protocol
  part: What the member shares with others of its kind, such as debater
  round: The round of the step, counted from 1
  turn: The member's place in an order of speakers that was drawn
  player: In a mixed cast, who gave the answer or the answers that were combined
  cast_as: The entry of the cast under which the member was played
  hears: The numbers of the member's neighbours on a network that was drawn
  action: The action to which the amount belongs
  invalid: yes if no attempt gave a valid action
  asked: How many members' answers were to be combined
  answered: How many of those could be read
  live_group: The id of the group, where people played live
  person: The id of the participant who gave it, in a live group
  stand_in: yes if a model gave it in the seat of someone who had left, or if it is a value of such a group
  missed: Why the turn was not taken. timeout, left, or ended if the group had been stopped
  disclosure: What people were told of the agents among them. marked, announced or undisclosed
  cleaned: yes if outliers were trimmed before the import
