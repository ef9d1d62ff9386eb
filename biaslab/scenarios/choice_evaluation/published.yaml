# The Tendency Scores that Zhuang et al. (2025) print in their text. Their figures have more, but
# as points, from which no values are read here.
figure_5:  # from the section "LLM Agents can still be Better Evaluators than Average Well-educated Human"
  - {who: people, condition: own, chosen: "2.11", rejected: "-2.17", n: 284}
figure_6:  # from the section "Perceived Control May Matter in Prompt Constructions"
  - who: an unnamed model
    condition: told
    wording: X was chosen.
    chosen: "2.30 (SE: 2.09)"
    rejected: "-1.6 (SE: 0.82)"
  - who: an unnamed model
    condition: by-you
    wording: X was chosen by you.
    chosen: "3.50 (SE: 0.62)"
    rejected: "-2.3 (SE: 0.91)"
by_scenario: >-  # from the section "Evaluation-based Bias Exists across Scenarios"
  Published: with GPT-4o as the evaluator, the chosen option scored higher at p < 0.01 in life
  choices, personal preferences, public policy and healthcare. The paper's text prints no means.
