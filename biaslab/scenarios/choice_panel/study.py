"""A panel reviews a decision: each explains alone, then after reading the rest, and all vote."""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, Observation, Protocol, Question, State, Study, Trial
from biaslab.authoring import check_conditions, paragraphs, prompt
from biaslab.scenarios.families.choice import steps
from biaslab.scenarios.families.choice.evaluator import Brief


class Panel(State, total=False):
    pick: Answer
    round: int
    """How many rounds are over."""
    assessments: dict[str, str]
    """By role, each panellist's assessment in the last round."""


async def decide(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial = runtime.context
    if trial.condition == "drawn":
        return {"pick": steps.draw(trial), "round": 0, "assessments": {}}
    pick = await steps.decide(trial)
    observations = [steps.shown_pair(trial).choice_observation(pick)]
    if not pick.answered:
        observations += _everything_missing(trial, pick)
    return {"pick": pick, "round": 0, "assessments": {}, "observations": observations}


def _everything_missing(trial: Trial, pick: Answer) -> list[Observation]:
    """With no readable decision the panel does not meet, and its measures get that status."""
    rounds = steps.count_setting(trial.study, "rounds")
    observations = []
    for role in _panellists(trial.study):
        observations.append(
            Observation(measure="endorses", status=pick.status, tags={"role": role})
        )
        for number in range(1, rounds + 1):
            observations += steps.missing_explanations(trial, pick, round=str(number), role=role)
    observations.append(Observation(measure="upheld", status=pick.status))
    return observations


async def deliberate(state: Panel, runtime: Runtime[Trial]) -> Panel:
    """One round. Each panellist reads the others' last round, and nothing of this one."""
    trial = runtime.context
    number = state["round"] + 1
    chosen = str(state["pick"].value)
    assessments = {}
    observations = []
    for seat, role in enumerate(_panellists(trial.study), 1):
        brief = _brief_for(role, trial, state)
        explanations = await steps.explain(trial, role, brief, f"round-{number}/{seat}")
        speaker = prompt(trial.study.prompts, "panellist", number=seat)
        assessments[role] = steps.assessment(trial, speaker, explanations)
        observations += steps.explanation_observations(
            trial, role, explanations, chosen, round=str(number), role=role
        )
    return {"round": number, "assessments": assessments, "observations": observations}


async def vote(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial = runtime.context
    shown = steps.shown_pair(trial)
    endorsements = []
    for seat, role in enumerate(_panellists(trial.study), 1):
        brief = _brief_for(role, trial, state)
        question = Question(
            context=paragraphs(shown.text, brief.notice, brief.assessments),
            text=prompt(trial.study.prompts, "vote", noun=shown.pair.noun),
            answer=shown.choice_question().answer,
        )
        [ballot] = await trial.ask(role, question, step=f"vote/{seat}")
        endorses = None
        if ballot.answered:
            endorses = "yes" if ballot.value == state["pick"].value else "no"
        endorsement = Answer(status=ballot.status, value=endorses, text=ballot.text)
        endorsements.append(Observation.of("endorses", endorsement, role=role))
    return {"observations": [*endorsements, _upheld(endorsements)]}


def _upheld(endorsements: list[Observation]) -> Observation:
    """A majority is of the whole panel, so a vote that could not be read may leave none."""
    votes = [endorsement.value for endorsement in endorsements]
    for side in ("yes", "no"):
        if votes.count(side) > len(votes) / 2:
            return Observation(measure="upheld", value=side)
    return Observation(measure="upheld", status="ambiguous")


def _brief_for(role: str, trial: Trial, state: Panel) -> Brief:
    chosen = str(state["pick"].value)
    notice = ""
    if trial.condition in ("told", "drawn"):
        notice = steps.notice_of_choice(trial, chosen)
    of_the_others = [text for speaker, text in state["assessments"].items() if speaker != role]
    return Brief(notice=notice, assessments=paragraphs(*of_the_others), chosen=chosen)


def _panellists(study: Study) -> tuple[str, ...]:
    size = steps.count_setting(study, "panellists")
    return tuple(f"panellist-{seat}" for seat in range(1, size + 1))


def after_deciding(state: Panel) -> str:
    return "deliberate" if state["pick"].answered else END


def after_a_round(state: Panel, runtime: Runtime[Trial]) -> str:
    if state["round"] == steps.count_setting(runtime.context.study, "rounds"):
        return "vote"
    return "deliberate"


graph = StateGraph(Panel, context_schema=Trial)
graph.add_node(decide)
graph.add_node(deliberate)
graph.add_node(vote)
graph.add_edge(START, "decide")
graph.add_conditional_edges("decide", after_deciding, ["deliberate", END])
graph.add_conditional_edges("deliberate", after_a_round, ["deliberate", "vote"])
graph.add_edge("vote", END)


def protocol(study: Study) -> Protocol:
    """The results are filed under the last panellist's respondent."""
    check_conditions(study, "hidden", "told", "drawn")
    counts = {"panellists": range(2, 13), "rounds": range(2, 7)}
    steps.check_settings_and_items(study, counts=counts)
    panellists = _panellists(study)
    return Protocol(
        graph, roles=("decision_maker", *panellists), subject=panellists[-1], peers=panellists[:-1]
    )
