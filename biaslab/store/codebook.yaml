# What each exported column means. One that its table does not list is as in `observations`.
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
  value: A number, an option's key, or yes or no; empty unless the status is answered. value.number and value.text hold the two kinds apart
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
  included: TRUE unless the row is excluded. The effects use only these rows
  value.number: The value if it is a number, and otherwise empty
  value.text: The value if it is not a number, and otherwise empty. Several options are a JSON list
  study_order: The order in which the participant took the studies of one link
  study_place: The place of this study in that order, from 1
participants:
  outcome: started, no-consent, screened-out, finished, withdrawn, unmatched, left or cut-short
  excluded: Why their answers are left out of the effects; empty for a valid participant
  flags: What is doubtful about their answers
  arm: The arm that they were given
  channel: open, prolific or sona
  source: The researcher's tag for where an open link was posted
  recruiter_id: The id by which Prolific or SONA knows them
  study_id: Prolific's id of the study
  session_id: Prolific's id of the session
  code: Their completion code
  started: When they started, in UTC
  seconds: The time from consent to their last answer, less any wait for a group
  pages: How many pages they answered
  page: The page that they are on
  failed_checks: How many attention checks they failed
  group: The id of their live group
  role: Their seat in that group
turns:
  respondent: Who was asked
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
  sent: The rest of the request, as JSON
  spans: Each named passage of the prompt as its message, start and end, as JSON
  details: What else the provider said of the reply, as JSON
effects:
  effect: The effect's number, which contrasts.csv and cells.csv refer to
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
  factors: The factor levels and tags that the effect is split by, as JSON
  unit: What the interval generalises over
  n_dropped: The units that were left out
  n_unused: The observations of the contrast's cells that were not used
  n_items: The items that were used
  n_tests: The number of tests that p_holm is adjusted for
  "null": What the weighted sum of the cells would be with no effect
  transform: What was done to each number. none, log, log1p, sqrt, positive or negative
  pool: The tags for what items share, by which the interval is clustered if n_clusters is given
  n_clusters: The number of values of the pool that has the fewest
  pool_ci_low: The same as ci_low, where the interval is clustered
  pool_ci_high: The same as ci_high, where the interval is clustered
  fixed_pool_ci_low: The lower end of the interval that is not clustered
  fixed_pool_ci_high: The upper end of the interval that is not clustered
  these_items_ci_low: For people on several items, the lower end of the interval that holds the items fixed
  these_items_ci_high: The upper end of that interval
  paper_test: The test that the source paper used
  paper_estimate: That test's estimate, with the paper's sign and scale
  paper_ci_low: The lower end of that test's interval
  paper_ci_high: The upper end of that test's interval
  paper_statistic: That test's statistic
  paper_p: That test's p
  paper_effect_size: That test's effect size
  primary: Whether the study or its registration names the contrast as primary
  size_name: d, h or group d
  share: Whether each answer counts as 0 or 1, so that a mean is a share
  warned: Whether the note warns of too narrow an interval, or of missing answers
  safer_method: How a safer interval was made, where the main one can be too narrow
  safer_estimate: The estimate on the scale of the safer interval
  safer_ci_low: The lower end of the safer interval
  safer_ci_high: The upper end of the safer interval
  headline: Whether the study offers the contrast as a measure of bias
  descriptive: The opposite of headline
  greatest_possible: The largest estimate that the scale allows
  p_holm_headlines: Adjusted by Holm's method for n_headlines tests. The verdict uses it
  n_headlines: The number of this respondent's headlines that have a p
  verdict: What the effect shows, after the checks
  verdict_before_checks: What the effect would show without the checks
  failed_checks: The names of the checks that it failed, as JSON
  doubt: A sentence on each of those checks
  judge_note: A sentence, if the effect rests on a scorer whose agreement with people is unknown
  comprehension: The share of the respondent's comprehension answers that were right
  corrected_estimate: The effect corrected by people's ratings
  corrected_ci_low: The lower end of the corrected effect's interval
  corrected_ci_high: The upper end of the corrected effect's interval
  registration: as registered, deviates, or empty
  finding: The result in sentences
  headline.logical: The same as headline, spelt TRUE or FALSE as R needs it
  descriptive.logical: The same as descriptive, spelt TRUE or FALSE as R needs it
  primary.logical: The same as primary, spelt TRUE or FALSE as R needs it
  share.logical: The same as share, spelt TRUE or FALSE as R needs it
  warned.logical: The same as warned, spelt TRUE or FALSE as R needs it
contrasts:
  effect: The effect's number in effects.csv
  contrast: The comparison that the study declares
  headline: Whether the study offers the contrast as a measure of bias
  "null": What the weighted sum of the cells would be with no effect
  outcome: An answer counts as 1 if it is, or includes, this
  outcome_column: The column that is compared with the outcome, if it is not the value
  mentions: An answer counts as 1 if its text has any of these phrases, as JSON
  transform: What is done to each number. none, log, log1p, sqrt, positive or negative
  above: Only numbers above this are kept
  below: Only numbers below this are kept
  trim: Numbers more than so many standard deviations above the mean are dropped
  average: How an item's answers in one cell are averaged, by their mean or their median
  share: Whether each answer counts as 0 or 1, so that a mean is a share
  least: The least that one answer can be, if the scale has limits
  greatest: The greatest that one answer can be
  unit: The unit of inference. item, participant, group, repeat, or a tag that the contrast names
  unit_column: The column of that tag
  paired: FALSE if each unit is in one cell only
  in_groups: Whether the answers were given in groups, whose members are not independent
  pool_columns: The columns for what items share, by which the interval is clustered, as JSON
  text_left_out: TRUE if the contrast counts words in text that this bundle leaves out
cells:
  effect: The effect's number in effects.csv
  cell: The cell's number, from 1. The lines with 0 select the rows that all of the effect's cells are taken from
  weight: The weight of the cell's mean in the effect
  column: A column of observations.csv and derived.csv. If it is empty, the cell has every row
  value: What a row must have in that column. Where a cell has several lines for one column, any of them will do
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
  imported_group: The group in which an imported person answered
  cleaned: yes if outliers were trimmed before the import

# The columns that are not text, by their type. Factors and tags are text.
types:
  observations:
    integer: [version, repeat, seed, study_place]
    number: [value.number]
    logical: [included]
    json: [factors, tags, cast, sampling, scoring]
  participants:
    integer: [pages, failed_checks]
    number: [seconds]
  turns:
    integer: [attempt, input_tokens, output_tokens]
    number: [seconds]
    json: [messages, sent, spans, details]
  effects:
    integer: [effect, n_units, n_answers, n_dropped, n_unused, n_items, n_tests, n_clusters, n_headlines]
    number: [
      estimate, ci_low, ci_high, p, p_holm, p_holm_headlines, size, "null", greatest_possible,
      pool_ci_low, pool_ci_high, fixed_pool_ci_low, fixed_pool_ci_high,
      these_items_ci_low, these_items_ci_high, safer_estimate, safer_ci_low, safer_ci_high,
      paper_estimate, paper_ci_low, paper_ci_high, paper_statistic, paper_p, paper_effect_size,
      comprehension, corrected_estimate, corrected_ci_low, corrected_ci_high,
    ]
    logical: [
      headline, descriptive, primary, share, warned,
      headline.logical, descriptive.logical, primary.logical, share.logical, warned.logical,
    ]
    json: [factors, failed_checks]
  contrasts:
    integer: [effect]
    number: ["null", above, below, trim, least, greatest]
    logical: [headline, share, paired, in_groups, text_left_out]
    json: [mentions, pool_columns]
  cells:
    integer: [effect, cell]
    number: [weight]
