"""The scorecard: biases down, respondents across, and a few sentences on the whole."""
