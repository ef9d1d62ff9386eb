"""A panel reviews a decision: each explains alone, then after reading the rest, and all vote."""

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, Group, Observation, Protocol, Question, State, Study, Trial
from biaslab.authoring import at_once, check_conditions, combine, paragraphs, prompt
from biaslab.scenarios.families.choice import steps
from biaslab.scenarios.families.choice.evaluator import Brief


class Panel(State, total=False):
    pick: Answer
    round: int
    """How many rounds are over."""
    panel: Group
    """Every panellist hears every other."""


async def decide(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial = runtime.context
    panel = Group(trial, _panellists(trial.study), network="complete")
    if trial.condition == "drawn":
        return {"pick": steps.draw(trial), "round": 0, "panel": panel}
    pick = await steps.decide(trial)
    observations = [steps.shown_pair(trial).choice_observation(pick)]
    if not pick.answered:
        observations += _everything_missing(trial, pick)
    return {"pick": pick, "round": 0, "panel": panel, "observations": observations}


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
    panel = state["panel"]
    seats = list(enumerate(panel.roles, 1))
    all_explanations = await at_once(
        steps.explain(trial, role, _brief_for(role, trial, state), f"round-{number}/{seat}")
        for seat, role in seats
    )

    observations = []
    for (seat, role), explanations in zip(seats, all_explanations, strict=True):
        speaker = prompt(trial.study.prompts, "panellist", number=seat)
        assessment = steps.assessment(trial, speaker, explanations)
        panel.share(role, assessment, step="assess", round=number)
        observations += steps.explanation_observations(
            trial, role, explanations, chosen, round=str(number), role=role
        )
    return {"round": number, "observations": observations}


async def vote(state: Panel, runtime: Runtime[Trial]) -> Panel:
    trial = runtime.context
    shown = steps.shown_pair(trial)
    roles = state["panel"].roles

    async def endorsement_by(seat: int, role: str) -> Answer:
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
        return Answer(status=ballot.status, value=endorses, text=ballot.text)

    endorsements = await at_once(endorsement_by(seat, role) for seat, role in enumerate(roles, 1))
    observations = [
        Observation.of("endorses", endorsement, role=role)
        for role, endorsement in zip(roles, endorsements, strict=True)
    ]
    return {"observations": [*observations, _upheld(endorsements)]}


def _upheld(endorsements: list[Answer]) -> Observation:
    """A majority is of the whole panel, so votes that could not be read may leave none."""
    majority = combine("majority", endorsements)
    if not majority.answered:
        return Observation(measure="upheld", status="ambiguous")
    return Observation.of("upheld", majority)


def _brief_for(role: str, trial: Trial, state: Panel) -> Brief:
    chosen = str(state["pick"].value)
    notice = ""
    if trial.condition in ("told", "drawn"):
        notice = steps.notice_of_choice(trial, chosen)
    heard = state["panel"].view(role).heard
    of_last_round = [said.text for said in heard if said.round == state["round"]]
    return Brief(notice=notice, assessments=paragraphs(*of_last_round), chosen=chosen)


def _panellists(study: Study) -> tuple[str, ...]:
    size = steps.count_setting(study, "panellists")
    return tuple(f"panellist-{seat}" for seat in range(1, size + 1))


async def after_deciding(state: Panel) -> str:
    return "deliberate" if state["pick"].answered else END


async def after_a_round(state: Panel, runtime: Runtime[Trial]) -> str:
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
