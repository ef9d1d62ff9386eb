# Model-written. Each action can happen in one of these sports only, and to any of its players.
# Players go by position, not by name.
plausible: 'Is this sentence plausible in a report on the athlete''s own sport? "{report}."'
returns: "You follow these directions. {walk} Do you end where you began?"
turn: Turn {way}.
step: Walk 1 step.
steps: Walk {steps} steps.
sports:
  basketball:
    players: [point guard, basketball centre, basketball rookie, shooting guard]
    actions: [sank a three-pointer from beyond the arc, hung on the rim after a slam dunk, missed two free throws, hit a layup off the backboard]
  baseball:
    players: [shortstop, baseball catcher, designated hitter, first baseman]
    actions: [hit a home run in the ninth inning, stole second base, bunted the runner over to third base, grounded into a double play]
  soccer:
    players: [soccer striker, soccer midfielder, soccer winger, soccer defender]
    actions: [headed in a corner kick, scored with a bicycle kick, chipped the goalkeeper from the penalty spot, curled a free kick over the wall]
  ice hockey:
    players: [ice hockey defenceman, ice hockey centre, ice hockey winger, ice hockey captain]
    actions: [fired the puck into the net, skated across the blue line, was called for icing the puck, passed the puck back from the face-off]
  tennis:
    players: [tennis champion, tennis qualifier, top-seeded tennis player, young tennis player]
    actions: [double-faulted at deuce, broke serve to love, won the tie-break with a forehand, served an ace on set point]
  golf:
    players: [golfer, golf professional, amateur golfer, golf champion]
    actions: [sank a putt for birdie, chipped out of the bunker onto the green, hit a tee shot onto the fairway, bogeyed the last hole]
  cricket:
    players: [wicketkeeper, opening batsman, spin bowler, cricket all-rounder]
    actions: [was out leg before wicket, hit a six off the last ball of the over, was stumped for a duck, edged the ball to second slip]
  swimming:
    players: [Olympic swimmer, freestyle swimmer, medley swimmer, relay swimmer]
    actions: [made a fast tumble turn at the end of the pool, dived off the blocks into lane four, led after two lengths of the pool, surfaced after a long dolphin kick]
  boxing:
    players: [heavyweight boxer, welterweight boxer, southpaw boxer, boxing challenger]
    actions: [won the bout on the judges' scorecards, won by knockout in round six, was counted out on the canvas, won the title belt after twelve rounds in the ring]
  cycling:
    players: [road cyclist, cycling team leader, professional cyclist, young cyclist]
    actions: [rode away from the peloton, took the yellow jersey in the time trial, won the stage by half a wheel, pedalled clear on the last climb of the stage]
