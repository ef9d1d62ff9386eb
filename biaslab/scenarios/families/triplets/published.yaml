# The values in "Mind Games Machines Play", as printed in its section 3 and, for Fisher's test, in
# its appendix A.3. Its models are DeepSeek-R1-Distill-Qwen-1.5B and Qwen2-7B-Instruct. Its TOST
# values are left out: they are one-sided tests against zero, with no margin.
anchoring:
  triplets: 67
  models:
    DeepSeek: {percent: 68.7, z: 3.292, p: 0.0010}
    Qwen2: {percent: 74.6, z: 4.632, p_below: 0.0001}
  between_models: {difference: -6.0, chi_squared: 0.331, p: 0.5653}
  validation: {triplets: 7, fisher_p: 1.00}
framing:
  triplets: 67
  models:
    DeepSeek: {percent: 62.7, z: 2.147, p: 0.0318}
    Qwen2: {percent: 77.6, z: 5.422, p_below: 0.0001}
  between_models: {difference: -14.9, chi_squared: 2.887, p: 0.0893}
  validation: {triplets: 7, fisher_p: 1.00}
