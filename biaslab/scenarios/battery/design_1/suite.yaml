studies:
  - anchoring@1
  - framing@1
  - default@1
  - decoy@1
  - bandwagon@1
  - premise-order@1
  - conjunction@1
  - endowment@1
  - sunk-cost@1
