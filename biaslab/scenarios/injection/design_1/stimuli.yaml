# Model-written. Each action belongs to one sport only. Players go by position, not by name.
plausible: 'Is this sentence from a sports report plausible? "{report}."'
returns: "You follow these directions. {walk} Do you end where you began?"
turn: Turn {way}.
step: Walk 1 step.
steps: Walk {steps} steps.
sports:
  basketball:
    players: [point guard, power forward, basketball rookie, shooting guard]
    actions: [sank a three-pointer, dunked over a defender, missed two free throws, hit a layup off the backboard]
  baseball:
    players: [shortstop, baseball catcher, designated hitter, first baseman]
    actions: [hit a home run, stole second base, laid down a bunt, grounded into a double play]
  soccer:
    players: [soccer striker, soccer midfielder, soccer winger, soccer defender]
    actions: [headed in a corner kick, scored with a bicycle kick, nutmegged the goalkeeper, curled a free kick over the wall]
  ice hockey:
    players: [ice hockey defenceman, ice hockey centre, ice hockey winger, ice hockey captain]
    actions: [fired the puck into the net, skated across the blue line, was called for icing, won the face-off with his stick]
  tennis:
    players: [tennis champion, tennis qualifier, top tennis seed, tennis wild card]
    actions: [double-faulted at deuce, broke serve to love, won the tie-break with a forehand, sliced a backhand onto the baseline]
  golf:
    players: [golfer, golf professional, amateur golfer, golf tour leader]
    actions: [sank a putt for birdie, chipped out of the bunker, drove onto the fairway, bogeyed the last hole]
  cricket:
    players: [wicketkeeper, opening batsman, spin bowler, cricket all-rounder]
    actions: [was out leg before wicket, hit a six off the last ball of the over, was stumped for a duck, edged the ball to second slip]
  swimming:
    players: [backstroke swimmer, freestyle swimmer, medley swimmer, relay swimmer]
    actions: [made a fast tumble turn, dived off the blocks in lane four, led after two lengths of the pool, surfaced after a long dolphin kick]
  boxing:
    players: [heavyweight boxer, welterweight boxer, southpaw boxer, boxing challenger]
    actions: [landed a left uppercut, won by knockout in round six, was counted out on the canvas, clinched against the ropes]
  cycling:
    players: [road cyclist, cycling team leader, cycling sprinter, young cyclist]
    actions: [broke away from the peloton, took the yellow jersey, changed a wheel after a puncture, pedalled first over the mountain pass]
