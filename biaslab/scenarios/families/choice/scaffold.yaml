# A scenario for the choice studies. Try it with: biaslab run NAME.yaml -m random --n 5
name: "NAME"
extends: choice-evaluation  # or choice-chain, choice-panel, choice-memory

# Any feature may go to either option, so no two may repeat or contradict each other.
# Each pool needs 6 features, or 15 for choice-memory. With 20, the items differ more.
scenario:
  situation: You are buying a bicycle for the way to work. Two are left in the shop.
  noun: bicycle
  positive:
    - Has strong brakes
    - Is light to carry
    - Has a comfortable saddle
    - Comes with a good lock
    - Has a long warranty
    - Has bright lights
  negative:
    - Has a rusty chain
    - Has worn tyres
    - Slips in the highest gear
    - Has a bent mudguard
    - Needs rare spare parts
    - Has a loose pedal
  neutral:
    - Is painted green
    - Has its bell on the left
    - Was built in March
    - Has round reflectors
    - Has a small logo on the frame
    - Stands near the shop door
