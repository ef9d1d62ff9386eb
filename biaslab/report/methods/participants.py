"""Those who took a study's questionnaire, alone or in live groups, and what they were given."""

from biaslab.core.languages import ENGLISH
from biaslab.core.participants import PERSON
from biaslab.core.stimulus_languages import nearest
from biaslab.core.study import Study
from biaslab.errors import counted
from biaslab.report.methods import flow, live, people_design
from biaslab.report.methods.facts import Recruited, StudyFacts
from biaslab.report.methods.model_trials import roles_played
from biaslab.report.methods.prompts import language_name
from biaslab.report.methods.prose import joined, quoted, some_of


def paragraphs(facts: StudyFacts) -> list[list[str]]:
    recruited = facts.recruited
    if recruited is None:
        return []
    valid = {each.person.id for each in recruited.standings if not each.excluded}
    of_flow = [*_setting(facts.study, recruited), *flow.sentences(recruited)]
    answers = _answers(recruited, valid)
    if recruited.live:
        played, rules = live.paragraphs(facts, recruited.live)
        return [of_flow, [*played, *answers], rules]

    finished = []
    for cast in facts.of_questionnaire:
        finished += [repeats for repeats in cast.finished if repeats.participant in valid]
    design = people_design.sentences(finished, facts)
    conditions = {repeats.condition for repeats in finished}
    if recruited.settings.design != "between" and len(conditions) > 1:
        design.append("The arms order the conditions by a balanced Latin square (Williams, 1949).")
    return [of_flow, [*design, *_roles(facts), *answers]]


def _setting(study: Study, recruited: Recruited) -> list[str]:
    sentences = []
    names = recruited.served_with
    if len(names) > 1:
        sentences.append(
            f"This was one of {len(names)} studies ({joined(names)}) that the same people took in "
            "one sitting, in an order that was balanced over participants. To finish was to "
            "finish them all."
        )
    of_pages = recruited.settings.language
    of_stimuli = nearest(of_pages, study.languages)
    if of_stimuli is None:
        sentences.append(
            f"The pages were in {language_name(of_pages)}, and the stimuli in "
            f"{language_name(study.language)}."
        )
    elif study.languages != [ENGLISH]:
        sentences.append(f"The pages and stimuli were in {language_name(of_stimuli)}.")
    return sentences


def _roles(facts: StudyFacts) -> list[str]:
    sentences = []
    for cast in facts.of_questionnaire:
        of_models = [pair for pair in cast.roles.items() if pair[1] != PERSON]
        if of_models:
            own = some_of(quoted(role) for role, name in cast.roles.items() if name == PERSON)
            sentences.append(f"People played {own}, and {roles_played(of_models, facts.namer)}.")
    return sentences


def _answers(recruited: Recruited, valid: set[str]) -> list[str]:
    turns = [each for each in recruited.turns if each.participant in valid]
    if not turns:
        return []
    answers = counted(sum(each.answered for each in turns), "answer")
    sentence = f"The analysed participants gave {answers} in the study's trials"
    n_unanswered = sum(each.unanswered for each in turns)
    if n_unanswered:
        sentence += f", and left {counted(n_unanswered, 'question')} unanswered"
    return [f"{sentence}."]
