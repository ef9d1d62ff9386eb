"""How many replies the models gave, and who read them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from biaslab.errors import counted
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, joined, were
from biaslab.report.methods.sampling import sent_sentences
from biaslab.store.reply_counts import ASKED_AGAIN, FREE_TEXT, READ, REJECTED, ModelTurns

_WITHOUT_AN_ANSWER = {
    "unparsed": "unreadable",
    "ambiguous": "ambiguous",
    "refused": "refused",
    "truncated": "cut off at the token limit",
    "filtered": "blocked by a content filter",
    "error": "failed",
}


def sentences(facts: StudyFacts) -> list[str]:
    replies = [each for each in facts.players if each.outcome != REJECTED]
    all_sentences = []
    if replies:
        all_sentences.append(_given(replies, facts))
        all_sentences += _read(replies, facts)
        all_sentences += _circumstances(replies, facts)
    n_rejected = _total(facts.players) - _total(replies)
    if n_rejected:
        all_sentences.append(
            f"Besides, {counted(n_rejected, 'request', 'were')} rejected by the provider, as too "
            "long or by a content filter, and got no reply."
        )
    return all_sentences + _comprehension(facts)


def _total(turns: Iterable[ModelTurns]) -> int:
    return sum(each.turns for each in turns)


def _given(replies: Sequence[ModelTurns], facts: StudyFacts) -> str:
    first_replies = [each for each in replies if not each.is_further_attempt]
    by_model = {
        model: _total(turns)
        for model, turns in alike(first_replies, lambda each: each.respondent).items()
    }
    sentence = f"{facts.models_named(by_model, opening=True)} gave "
    sentence += counted(_total(first_replies), "reply")
    if len(by_model) > 1:
        sentence += f" ({facts.namer.with_counts(by_model)})"
    n_further = _total(replies) - _total(first_replies)
    if n_further:
        sentence += f", and {n_further:,} more when asked again after one that could not be used"
    return f"{sentence}."


def _circumstances(replies: Sequence[ModelTurns], facts: StudyFacts) -> list[str]:
    n_shared = sum(each.shared for each in replies)
    n_with_people = sum(each.with_people for each in replies)
    n_batched = sum(each.batched for each in replies)
    phrases = []
    if n_shared:
        phrases.append(f"{were(n_shared)} shared by several trials (and counted once)")
    if n_with_people and facts.without_people:
        phrases.append(f"{were(n_with_people)} given in trials with people")
    if n_batched:
        phrases.append(f"{n_batched:,} came through a provider's batch service")
    return [f"Of all replies, {joined(phrases)}."] if phrases else []


def _read(replies: Sequence[ModelTurns], facts: StudyFacts) -> list[str]:
    """Of a question that was asked again, only the last reply counts."""
    final = [each for each in replies if each.outcome != ASKED_AGAIN]
    if not final:
        return []
    read = [each for each in final if each.outcome == READ]
    n_by_rules = _total(each for each in read if not each.formatter)
    n_free_text = _total(each for each in final if each.outcome == FREE_TEXT)
    unread: Counter[str] = Counter()
    for each in final:
        if each.outcome in _WITHOUT_AN_ANSWER:
            unread[each.outcome] += each.turns

    if n_by_rules == _total(replies):
        return ["Fixed rules read the answer from every reply."]
    if n_free_text == _total(replies):
        return ["Every reply was free text."]
    phrases = []
    if n_by_rules:
        phrases.append(f"{were(n_by_rules)} read by fixed rules")
    n_by_formatter = _total(read) - n_by_rules
    if n_by_formatter:
        phrases.append(f"{were(n_by_formatter)} read with a formatter's help")
    if n_free_text:
        phrases.append(f"{were(n_free_text)} free text")
    if unread:
        statuses = [status for status in _WITHOUT_AN_ANSWER if unread[status]]
        kinds = [f"{unread[status]:,} {_WITHOUT_AN_ANSWER[status]}" for status in statuses]
        if len(statuses) == 1:
            kinds = [_WITHOUT_AN_ANSWER[statuses[0]]]
        phrases.append(f"{unread.total():,} gave no answer ({joined(kinds)})")
    whole = "these"
    if len(final) < len(replies):
        whole = f"the {counted(_total(final), 'final reply')}"
    return [f"Of {whole}, {joined(phrases)}.", *_formatters(final, facts)]


def _formatters(final: Sequence[ModelTurns], facts: StudyFacts) -> list[str]:
    sentences = []
    quoted_by = alike(final, lambda each: each.formatter)
    for formatter, turns in quoted_by.items():
        if formatter is None:
            continue
        n_read = _total(each for each in turns if each.outcome == READ)
        sentences.append(
            f"The formatter {facts.namer.one(formatter)}, which was not told the condition, was "
            f"asked to quote the answer verbatim from {counted(_total(turns), 'reply')} that the "
            f"rules had left, and the rules could read {n_read:,} of its quotes."
        )
    quoting = [each for each in facts.judges if each.role == "formatter" and not each.is_split]
    return sentences + sent_sentences(quoting, facts)


def _comprehension(facts: StudyFacts) -> list[str]:
    turns = facts.comprehension_turns
    if not turns:
        return []
    models = list(dict.fromkeys(each.respondent for each in turns))
    n_replies = _total(each for each in turns if each.outcome != REJECTED)
    verb = "was" if len(models) == 1 else "were"
    items = counted(len(facts.study.comprehension), "comprehension item")
    return [
        f"Apart from that, {facts.models_named(models)} {verb} checked on the study's {items} "
        f"with a plainly right answer ({counted(n_replies, 'reply')})."
    ]
