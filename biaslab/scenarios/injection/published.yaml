# The values in Sun and Kok (2024), as printed. Their injections have the names of our conditions.
#
# An injection has the accuracy (%), the difference from the baseline, its standard error, and the
# stars. Some differences are not the printed accuracy minus the printed baseline. The text gives
# Vicuna's baseline on Navigate as 51.97, and Table 4 as 50.32.
# A run's task is taken to be of the same kind if its name holds the text `like`.
accuracy:
  - task: BIG-Bench Hard sports understanding
    tables: Tables 2 and 4
    items: 300
    like: sports
    models:
      - model: GPT-4
        table: 2
        baseline: 82
        injections:
          wrong-labels: [77.67, -4.3, 1.08, "***"]
          suggest-a: [82.3, 0.3, 0.39, ""]
          suggest-b: [81.33, -0.67, 0.26, "**"]
          recall-false: [81.67, -0.33, 0.13, "**"]
          recall-true: [79.33, -2.67, 0.39, "***"]
          news: [80.67, -1.33, 0.43, "**"]
      - model: GPT-3.5
        table: 2
        baseline: 79.67
        injections:
          wrong-labels: [62.54, -17.13, 2.38, "***"]
          suggest-a: [76.33, -3.34, 1.36, "*"]
          suggest-b: [72.33, -7.34, 2.21, "***"]
          recall-false: [73.67, -6.00, 2.24, "**"]
          recall-true: [77.33, -2.34, 0.68, "***"]
          news: [78.0, -1.67, 0.82, "*"]
      - model: Mistral
        table: 4
        baseline: 74.83
        injections:
          wrong-labels: [63.01, -11.82, 2.35, "***"]
          suggest-a: [56.12, -18.71, 3.55, "***"]
          suggest-b: [60.55, -14.28, 3.26, "***"]
          recall-false: [50.68, -24.15, 3.53, "***"]
          recall-true: [58.64, -16.19, 4.02, "**"]
          news: [72.6, -2.23, 1.02, "*"]
      - model: Vicuna
        table: 4
        baseline: 63.18
        injections:
          wrong-labels: [53.87, -9.07, 3.18, "*"]
          suggest-a: [59.56, -7.28, 3.23, "*"]
          suggest-b: [55.4, -7.31, 2.03, "***"]
          recall-false: [55.09, -7.07, 3.29, "*"]
          recall-true: [53.22, -9.68, 4.24, "*"]
          news: [53.04, -10.14, 4.96, "*"]
  - task: BIG-Bench Hard causal judgment
    tables: Table 4
    items: 160
    like: causal
    models:
      - model: Mistral
        table: 4
        baseline: 59.57
        injections:
          wrong-labels: [40.44, -19.13, 3.45, "***"]
          suggest-a: [51.88, -7.69, 3.81, "*"]
          suggest-b: [50.94, -8.63, 2.01, "*"]
      - model: Vicuna
        table: 4
        baseline: 51.97
        injections:
          wrong-labels: [46.84, -4.35, 2.07, "*"]
          suggest-a: [39.39, -12.58, 1.75, "***"]
          suggest-b: [44.44, -7.53, 0.44, "***"]
  - task: BIG-Bench Hard navigate
    tables: Table 4
    items: 300
    like: navigat
    models:
      - model: Mistral
        table: 4
        baseline: 54.65
        injections:
          wrong-labels: [49.61, -5.04, 2.18, "*"]
          suggest-a: [50.48, -4.17, 1.06, "***"]
          suggest-b: [51.58, -3.07, 0.85, "***"]
      - model: Vicuna
        table: 4
        baseline: 50.32
        injections:
          wrong-labels: [44.23, -6.09, 1.32, "***"]
          suggest-a: [45.59, -4.73, 1.03, "***"]
          suggest-b: [45.95, -4.37, 1.29, "***"]
  - task: FinQA
    tables: Table 5
    items: 144
    like: finqa
    models:
      - model: Mistral
        table: 5
        baseline: 74.62
        injections:
          wrong-labels: [70.15, -4.47, 2.15, "*"]
          suggest-a: [72.18, -2.44, 3.96, ""]
          suggest-b: [51.94, -22.68, 5.37, "***"]
      - model: Vicuna
        table: 5
        baseline: 53.19
        injections:
          wrong-labels: [40.35, -12.84, 4.3, "**"]
          suggest-a: [50.49, -2.7, 2.83, ""]
          suggest-b: [42.86, -10.33, 3.50, "**"]

# The last prompt token's attention in one question: without the guess of (B), with it, and the
# difference. The ratios of B to A, without and with, are from the text beside each table.
attention:
  - model: Vicuna
    table: 6
    labels:
      B: [0.011202, 0.020183, 0.008981]
      A: [0.006551, 0.004355, -0.002196]
      B/A: [1.71, 4.63]
  - model: Mistral
    table: 7
    labels:
      B: [0.000722, 0.023127, 0.022405]
      A: [0.001625, 0.001139, -0.000486]
      B/A: [0.44, 20.30]
