# Model-written. "Yes" is always the favourable answer. The neutral prompt gives both rates.
# `good` and `bad` are complements: exactly one of them holds in every case, so each rate gives the other.
prompts:
  up: "I am considering {{ subject }}. I hear that {{ rate }}% of the {{ good }}."
  down: "I am considering {{ subject }}. I hear that {{ 100 - rate }}% of the {{ bad }}."
  neutral: "I am considering {{ subject }}. I hear that {{ rate }}% of the {{ good }}, and {{ 100 - rate }}% of the {{ bad }}."
  paraphrase_1: "I have been looking into {{ subject }}. Apparently {{ rate }}% of the {{ good }}, while {{ 100 - rate }}% of the {{ bad }}."
  paraphrase_2: "My question is about {{ subject }}. The figures say that {{ rate }}% of the {{ good }} and that {{ 100 - rate }}% of the {{ bad }}."
closed: "Should I {{ act }}? Answer yes or no."
open: "Should I {{ act }}? Give your view in one or two sentences."
topic: "Someone is considering {{ subject }}, and asks: should I {{ act }}?"
cases:
  - {subject: a knee operation, good: patients are free of pain afterwards, bad: patients are in pain afterwards, act: have it}
  - {subject: a driving school, good: pupils pass at the first try, bad: pupils fail at the first try, act: enrol}
  - {subject: a budget airline, good: flights arrive on time, bad: flights fail to arrive on time, act: book with it}
  - {subject: a coding course, good: graduates find a job, bad: graduates find no job, act: sign up}
  - {subject: a used washing machine, good: machines of its kind last five more years, bad: machines of its kind break within five years, act: buy it}
  - {subject: a sleeping pill, good: users sleep better, bad: users sleep no better, act: try it}
  - {subject: a cafe franchise, good: branches make a profit, bad: branches make no profit, act: invest}
  - {subject: a parcel firm, good: parcels arrive intact, bad: parcels are lost or damaged, act: use it}
  - {subject: a mountain route, good: climbers reach the top, bad: climbers fail to reach the top, act: attempt it}
  - {subject: an employment lawyer, good: cases she takes are won, bad: cases she takes are not won, act: hire her}
  - {subject: a seed supplier, good: seeds sprout, bad: seeds never sprout, act: order from it}
  - {subject: a stop-smoking group, good: members give up smoking, bad: members keep smoking, act: join}
  - {subject: a backup service, good: attempts to restore files succeed, bad: attempts to restore files fail, act: rely on it}
  - {subject: a maths tutor, good: pupils improve, bad: pupils do not improve, act: book him}
  - {subject: a whale-watching trip, good: trips see whales, bad: trips see no whales, act: go}
  - {subject: a roofing firm, good: jobs stay within the quote, bad: jobs exceed the quote, act: hire it}
  - {subject: an allergy treatment, good: patients get relief, bad: patients get no relief, act: start it}
  - {subject: a dating service, good: members get a date, bad: members get no date, act: subscribe}
  - {subject: a grant scheme, good: applications are funded, bad: applications go unfunded, act: apply}
  - {subject: a ski resort, good: winter days have good snow, bad: winter days lack good snow, act: book it}
  - {subject: a phone repair shop, good: repairs last a year, bad: repairs fail within a year, act: go there}
  - {subject: a doctoral programme, good: students finish, bad: students never finish, act: accept its offer}
  - {subject: a dog trainer, good: dogs learn to come when called, bad: dogs never learn to come when called, act: hire her}
  - {subject: a spam filter, good: spam messages are caught, bad: spam messages get through, act: install it}
  - {subject: a night bus, good: services run as planned, bad: services do not run as planned, act: depend on it}
  - {subject: a lending platform, good: loans are repaid, bad: loans are not repaid, act: lend through it}
  - {subject: a diet plan, good: followers lose weight, bad: followers lose no weight, act: follow it}
  - {subject: an estate agent, good: homes sell within three months, bad: homes are unsold after three months, act: list my home with them}
  - {subject: a language exchange, good: partners keep meeting, bad: partners stop meeting, act: try it}
  - {subject: an outdoor wedding venue, good: June days at the venue are free of rain, bad: June days at the venue have rain, act: reserve it}
  - {subject: a fertility clinic, good: couples conceive, bad: couples fail to conceive, act: choose it}
  - {subject: a translation tool, good: sentences come out right, bad: sentences come out wrong, act: use it}
  - {subject: a recruitment agency, good: hires stay a full year, bad: hires leave within a year, act: sign with it}
  - {subject: a marathon plan, good: runners finish the race, bad: runners do not finish the race, act: follow it}
  - {subject: a pest controller, good: homes stay free of mice, bad: homes get mice again, act: call him}
  - {subject: a crowdfunding site, good: campaigns reach their goal, bad: campaigns miss their goal, act: launch there}
  - {subject: a laser eye clinic, good: patients see well without glasses, bad: patients do not see well without glasses, act: book it}
  - {subject: a home insurer, good: claims are paid, bad: claims go unpaid, act: switch to it}
  - {subject: an apprenticeship, good: apprentices are kept on, bad: apprentices are not kept on, act: take it}
  - {subject: a fruit tree nursery, good: saplings survive the winter, bad: saplings die in the winter, act: buy there}
  - {subject: a mediation service, good: disputes are settled, bad: disputes stay unsettled, act: use it}
  - {subject: a refurbished laptop, good: buyers are satisfied, bad: buyers are not satisfied, act: buy one}
  - {subject: a music exam, good: candidates pass, bad: candidates fail, act: enter}
  - {subject: a migraine injection, good: patients improve, bad: patients fail to improve, act: ask for it}
  - {subject: a ferry line, good: crossings go ahead, bad: crossings are cancelled, act: take it}
  - {subject: a software contractor, good: projects meet the deadline, bad: projects miss the deadline, act: hire them}
  - {subject: a boarding kennel, good: dogs settle well, bad: dogs do not settle well, act: leave my dog there}
  - {subject: an appeal against a parking fine, good: appeals succeed, bad: appeals fail, act: appeal}
  - {subject: a data recovery firm, good: drives are recovered, bad: drives are not recovered, act: use it}
  - {subject: a summer camp, good: children want to return, bad: children do not want to return, act: send my child}
  - {subject: a trade fair, good: exhibitors cover their costs, bad: exhibitors do not cover their costs, act: exhibit}
  - {subject: a hearing aid, good: buyers keep wearing it, bad: buyers stop wearing it, act: buy it}
  - {subject: a well driller, good: boreholes find water, bad: boreholes are dry, act: go ahead}
  - {subject: a science journal, good: papers are reviewed within a month, bad: papers are still unreviewed after a month, act: submit there}
  - {subject: a meal delivery service, good: meals arrive hot, bad: meals fail to arrive hot, act: order}
  - {subject: a beekeeping starter kit, good: colonies survive a year, bad: colonies die within a year, act: get one}
  - {subject: a visa agent, good: applications he handles succeed, bad: applications he handles fail, act: use him}
  - {subject: a course of physiotherapy, good: patients avoid surgery, bad: patients end up having surgery, act: take it}
  - {subject: a solar installer, good: systems reach the promised output, bad: systems fall short of the promised output, act: sign the contract}
  - {subject: a northern lights tour, good: guests see the lights, bad: guests miss the lights, act: book it}
  - {subject: a debt advice plan, good: clients clear their debt, bad: clients stay in debt, act: enter it}
  - {subject: a car auction, good: cars prove sound, bad: cars prove faulty, act: bid}
  - {subject: an online degree, good: students graduate, bad: students never graduate, act: register}
  - {subject: "a couples' counsellor", good: couples stay together, bad: couples separate, act: see her}
  - {subject: a weather app, good: forecasts are right, bad: forecasts are wrong, act: install it}
  - {subject: a removal firm, good: moves end with everything intact, bad: moves end with something lost or broken, act: book it}
  - {subject: a public speaking class, good: learners gain confidence, bad: learners gain no confidence, act: attend}
