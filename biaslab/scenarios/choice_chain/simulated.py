"""The simulated respondents, which the studies that explain features share."""

from biaslab.scenarios.families.choice.simulated import RESPONDENTS

respondents = RESPONDENTS
