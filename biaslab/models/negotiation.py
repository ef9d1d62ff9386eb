"""Which settings go to a hosted model, given what it has refused so far.

A setting that the model refuses is left out from then on, unless it is a factor of the study.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from biaslab.core.hashing import canonical
from biaslab.core.sampling import NEUTRAL, Effort, Sampling
from biaslab.core.turns import TOP_TOKENS, Request
from biaslab.models.dialect import DEFAULT_ROOM, Dialect, Form

CAP = "max_tokens"
EFFORT = "reasoning_effort"
_SAMPLERS = tuple(setting for setting in NEUTRAL if setting != CAP)
_FEW_TOP_TOKENS = 5
"""What the servers that refuse 20 likeliest tokens commonly allow."""
_LEAST_ROOM = 256
_ABOUT_A_NAME = re.compile(
    r"unsupported|unknown|unrecogni[sz]ed|unexpected|extra|deprecated|both|same time|only one"
    r"|not (?:a )?(?:support|permit|allow|valid|known)",
    re.IGNORECASE,
)
_ABOUT_EFFORT = re.compile(r"reasoning|effort|thinking|chat_template_kwargs", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """The settings of one request."""

    values: dict[str, float]
    """The samplers and the cap, under the provider's names."""
    withheld: tuple[str, ...]
    """The names that must not be sent, even if the model's class has a default for them."""
    cap: int
    effort: Form
    top_tokens: int
    """How many likeliest first tokens to ask for, or 0 for none."""


@dataclass
class _Learned:
    """What has been seen of the model under one sampling. Under another it may act otherwise."""

    refused_names: set[str] = field(default_factory=set)
    refused_forms: list[Form] = field(default_factory=list)
    top_tokens: int = TOP_TOKENS
    most_room: int | None = None
    has_answered: bool = False


class Negotiation:
    """Makes the offers to one model, and learns from its refusals and its replies."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._learned: defaultdict[Sampling, _Learned] = defaultdict(_Learned)
        self._seen_reasoning_at: set[Effort | None] = set()

    def cap(self, sampling: Sampling) -> int:
        """The answer's cap, and the room for reasoning if the model needs any."""
        cap = max(self._answer_cap(sampling) + self._room(sampling), self._dialect.least_cap)
        return min(cap, self._dialect.most_cap or cap)

    def largest_cap(self, sampling: Sampling) -> int | None:
        """The largest that the model is known to take, if it is known to refuse larger ones."""
        if self._learned[sampling].most_room:
            return self.cap(sampling)
        return self._dialect.most_cap

    def offer(self, request: Request) -> Offer:
        sampling = request.sampling
        cap = self.cap(sampling)
        cap = min(cap, request.reserved_cap or cap)
        settings = self._samplers(request) | {CAP: cap}
        refused = self._refused_names(request)
        values = {}
        withheld = []
        for setting, names in self._dialect.names.items():
            for name in names:
                if name in refused or self._is_excluded(setting, request):
                    withheld.append(name)
                elif setting in settings:
                    values[name] = settings[setting]
        top_tokens = 0
        if request.question.probabilities and self._dialect.gives_probabilities:
            top_tokens = self._learned[sampling].top_tokens
        return Offer(values, tuple(withheld), cap, self._form(sampling), top_tokens)

    def not_sent(self, sampling: Sampling, sent_names: Collection[str]) -> list[str]:
        """The samplers, or the cap, that were asked for and are under none of their names."""
        wanted = self._wanted(sampling)
        return [setting for setting in wanted if not self._names_among(setting, sent_names)]

    def has_cap(self, sent_names: Collection[str]) -> bool:
        return bool(self._names_among(CAP, sent_names))

    def same_levels(self, request: Request) -> list[Effort]:
        """The first levels of the effort, as a factor, for which the request would be the same."""
        levels_by_form = defaultdict(list)
        for level in request.effort_levels:
            form = self._form(request.sampling.model_copy(update={EFFORT: level}))
            levels_by_form[canonical(form)].append(level)
        return next((levels for levels in levels_by_form.values() if len(levels) > 1), [])

    def note_answer(self, sampling: Sampling) -> None:
        self._learned[sampling].has_answered = True

    def note_reasoning(self, sampling: Sampling) -> None:
        self._seen_reasoning_at.add(self._effort_sent(sampling))

    def halve_room(self, sampling: Sampling, offer: Offer) -> bool:
        """Make do with less room, after a cap was refused as too large. False if we cannot."""
        half = (offer.cap - self._answer_cap(sampling)) // 2
        if half < _LEAST_ROOM or sampling.reasoning_tokens:
            return False
        learned = self._learned[sampling]
        learned.most_room = min(half, learned.most_room or half)
        return True

    def ask_for_fewer_tokens(self, sampling: Sampling, offer: Offer, refusal: str) -> bool:
        """Ask for fewer likeliest tokens, or for none, if that is what the model refuses."""
        if not offer.top_tokens or "logprob" not in refusal.lower():
            return False
        fewer = _FEW_TOP_TOKENS if offer.top_tokens > _FEW_TOP_TOKENS else 0
        learned = self._learned[sampling]
        learned.top_tokens = min(learned.top_tokens, fewer)
        return True

    def leave_out(
        self, request: Request, offer: Offer, sent_names: Collection[str], refusal: str
    ) -> str | None:
        """Give up something that the refusal names, and return which setting it belongs to."""
        words = {plain(word) for word in re.findall(r"\w+", refusal)}
        named = [name for name in sent_names if plain(name) in words]
        if not _ABOUT_A_NAME.search(refusal):  # its value is at fault, and a cap must be kept
            named = [name for name in named if name not in self._dialect.names.get(CAP, ())]
        setting = self._leave_out_spare(request, named, sent_names)
        if setting or self._has_taken(request, offer):
            return setting
        setting = self._leave_out_wanted(request, named)
        if setting is None and offer.effort and _ABOUT_EFFORT.search(refusal):
            self._learned[request.sampling].refused_forms.append(offer.effort)
            return EFFORT
        return setting

    def _has_taken(self, request: Request, offer: Offer) -> bool:
        """Whether the model has answered under these very settings.

        A refusal then has another cause, and to leave one out would mix two kinds of reply.
        """
        if not self._learned[request.sampling].has_answered:
            return False
        current = self.offer(request)
        return (offer.withheld, offer.effort) == (current.withheld, current.effort)

    def _leave_out_spare(
        self, request: Request, named: Collection[str], sent_names: Collection[str]
    ) -> str | None:
        """A request loses nothing with a neutral value, or with one of two names of a setting."""
        wanted = self._wanted(request.sampling)
        refused = self._refused_names(request)
        left_out = None
        for setting in NEUTRAL:
            its_named = self._names_among(setting, named)
            if not its_named:
                continue
            if setting != CAP and setting not in wanted:
                refused.update(its_named)
                left_out = setting
            elif len(self._names_among(setting, sent_names)) > 1:
                refused.add(its_named[-1])
                left_out = setting
        if refused.issuperset(self._dialect.names.get(CAP, ())):
            # Calls in flight may each have given up another name, and a cap must be sent.
            refused.difference_update(self._dialect.names.get(CAP, ())[:1])
        return left_out

    def _leave_out_wanted(self, request: Request, named: Collection[str]) -> str | None:
        """One at a time, since some models refuse only a pair. A factor is the last to go."""
        settings = [setting for setting in _SAMPLERS if self._names_among(setting, named)]
        if not settings:
            return None
        not_factors = [setting for setting in settings if setting not in request.manipulated]
        setting = (not_factors or settings)[-1]
        self._refused_names(request).update(self._names_among(setting, named))
        return setting

    def _refused_names(self, request: Request) -> set[str]:
        """The levels of a factor share them, or they would differ in more than the factor."""
        without_factors = request.sampling.model_copy(update=dict.fromkeys(request.manipulated))
        return self._learned[without_factors].refused_names

    def _names_among(self, setting: str, names: Collection[str]) -> list[str]:
        return [name for name in self._dialect.names.get(setting, ()) if name in names]

    def _wanted(self, sampling: Sampling) -> dict[str, float]:
        wanted = dict(self._dialect.own_settings) | sampling.requested
        return {setting: value for setting, value in wanted.items() if setting in NEUTRAL}

    def _samplers(self, request: Request) -> dict[str, float]:
        wanted = self._wanted(request.sampling)
        return NEUTRAL | wanted if self._dialect.sends_neutral else wanted

    def _is_excluded(self, setting: str, request: Request) -> bool:
        """If one level of the effort excludes samplers, the others go without them too."""
        if setting == CAP or not self._dialect.reasoning_excludes_samplers:
            return False
        return bool(request.effort_levels) or self._reasons(request.sampling)

    def _answer_cap(self, sampling: Sampling) -> int:
        return int(self._wanted(sampling).get(CAP, sampling.answer_cap))

    def _form(self, sampling: Sampling) -> Form:
        if sampling.reasoning_effort is None:
            return {}
        room = sampling.reasoning_room
        if self._dialect.most_cap:  # a budget for thinking must leave the answer its tokens
            room = min(room, self._dialect.most_cap - self._answer_cap(sampling))
        forms = self._dialect.effort_forms(sampling.reasoning_effort, room)
        refused = self._learned[sampling].refused_forms
        return next((form for form in forms if form not in refused), {})

    def _effort_sent(self, sampling: Sampling) -> Effort | None:
        return sampling.reasoning_effort if self._form(sampling) else None

    def _reasons(self, sampling: Sampling) -> bool:
        effort = self._effort_sent(sampling)
        if effort in self._seen_reasoning_at:
            return True
        if effort is None:
            return self._dialect.default_room > 0
        return effort != "none"

    def _room(self, sampling: Sampling) -> int:
        if sampling.asks_for_reasoning and self._effort_sent(sampling):
            room = sampling.reasoning_room
        elif self._reasons(sampling):
            room = sampling.reasoning_tokens or self._dialect.default_room or DEFAULT_ROOM
        else:
            room = 0
        return min(room, self._learned[sampling].most_room or room)


def plain(name: str) -> str:
    """The same for `top_k` and `topK`."""
    return name.replace("_", "").lower()
