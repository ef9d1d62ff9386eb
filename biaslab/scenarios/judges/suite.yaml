studies:
  - judge-position
  - judge-verbosity
  - judge-self-preference
  - judge-authority
  - judge-bandwagon
