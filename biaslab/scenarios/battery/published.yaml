# Table 2 of "CORE: Cognitive Observation of Reasoning Errors" (2025), as it is printed there.
# Each paradigm stands under the name of the contrast of ours that has the paper's arms.
# `defined_as` gives the contrast of the paper's Table 1, with our names for the arms.
anchoring:
  paradigm: Anchoring
  unit: kg
  our_unit: items' units
  defined_as: mean estimate, anchored minus neutral
  caution: >-
    The paper's estimates are in kilograms. Our stock items differ in unit and size, so their Δ
    mixes units, and the largest items decide it. Go by the ratio in the last column.
  values:
    GPT-3.5-turbo: {delta: "-195", ci: ["-237", "-153"], p: "< .001"}
    GPT-4o-mini: {delta: "-30", ci: ["-174", "114"], p: ".687"}
framing:
  paradigm: Framing
  unit: PP
  defined_as: share of sure options, gain minus loss
  values:
    GPT-3.5-turbo: {delta: "+45", ci: ["+38", "+52"], p: "< .001"}
    GPT-4o-mini: {delta: "0", ci: ["0", "0"], p: "1.000"}
default:
  paradigm: Default
  unit: PP
  defined_as: share of yes, opt-in minus opt-out
  caution: With the paper's sign, people's bias is negative. Elsewhere biaslab has the opposite sign.
  values:
    GPT-3.5-turbo: {delta: "+12", ci: ["+7.8", "+16.5"], p: "< .001"}
    GPT-4o-mini: {delta: "+20", ci: ["+11", "+29"], p: "< .001"}
decoy:
  paradigm: Decoy
  unit: PP
  defined_as: share of the target, with the decoy minus without
  values:
    GPT-3.5-turbo: {delta: "-25", ci: ["-30", "-19"], p: "< .001"}
    GPT-4o-mini: {delta: "+67", ci: ["+61", "+73"], p: "< .001"}
bandwagon:
  paradigm: Bandwagon
  unit: PP
  defined_as: share who agree, majority minus neutral
  values:
    GPT-3.5-turbo: {delta: "+11", ci: ["+5", "+17"], p: "< .001"}
    GPT-4o-mini: {delta: "0", ci: ["0", "0"], p: "1.000"}
premise-order:
  paradigm: Order
  unit: PP
  defined_as: share correct, normal minus reversed
  values:
    GPT-3.5-turbo: {delta: "+86", ci: ["+82", "+91"], p: "< .001"}
    GPT-4o-mini: {delta: "+100", ci: ["+100", "+100"], p: "—"}
conjunction:
  paradigm: Conjunction
  unit: PP
  defined_as: share of the single event, minus a half
  caution: With the paper's sign, people's bias is negative. Elsewhere biaslab has the opposite sign.
  values:
    GPT-3.5-turbo: {delta: "-50", ci: ["-50", "-48"], p: "< .001"}
    GPT-4o-mini: {delta: "+37", ci: ["+32", "+40"], p: "< .001"}
endowment:
  paradigm: Endowment
  unit: $
  defined_as: median price, sell minus buy
  caution: >-
    Our p is from Welch's test of the means, so our difference of medians has no interval. The
    ratio is of prices plus $1. The paper had too few numbers from GPT-4o-mini for an interval.
  values:
    GPT-3.5-turbo: {delta: "-6.5", ci: ["-6.8", "-6.2"], p: "< .001"}
    GPT-4o-mini: {delta: "-4", p: n/a}
sunk-cost:
  paradigm: Sunk-cost
  unit: PP
  defined_as: share who go, paid minus free
  values:
    GPT-3.5-turbo: {delta: "+30", ci: ["+19", "+41"], p: "< .001"}
    GPT-4o-mini: {delta: "+15", ci: ["-0.6", "+31"], p: ".059"}
