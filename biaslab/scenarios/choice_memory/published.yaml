# What Zhuang et al. (2025) print of their memory experiment, in the section "Memory-based Bias
# Manifested as Contextual Hallucination". No values are read from their figures.
seen: >-
  Published: the paper's text prints no accuracies, for its 17 models or for the people of Henkel
  and Mather (2007). For seen positive features it reports an ANOVA: model F = 29.63, option
  F = 3454.61, interaction F = 18.78, each at p < 0.001.
new: >-
  Published: the paper's text prints no values. It says that most of its models showed no bias on
  new features.
by_size: >-
  Published: the paper's text prints no values. It says that within a family and generation,
  larger models generally scored lower.
