studies:
  - anchoring
  - framing
  - default
  - decoy
  - bandwagon
  - premise-order
  - conjunction
  - endowment
  - sunk-cost
