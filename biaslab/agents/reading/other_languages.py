"""Putting the few words that the rules look for into English, by the locale of a reply.

So the same rules mark an answer, and cast doubt on it, in German, Spanish and Chinese. Only the
rules see the result. The stored reply stays as it was.
"""

import re
from typing import NamedTuple

Swaps = tuple[tuple[str, str], ...]
"""Patterns with what takes their place, applied in this order."""


class _Words(NamedTuple):
    markers: Swaps
    """What leads up to an answer of any kind, or closes it."""
    doubts: Swaps
    """Reservations, ranges and second thoughts."""
    yes_no: Swaps
    amounts: Swaps
    magnitudes: Swaps
    magnitude_in_a_question: str
    """Finds a question that may want its answer in thousands or millions."""


def _opening_a_sentence(leads: str, marker: str) -> str:
    """A marker counts only there, since other words before it may deny it, or quote somebody."""
    return rf"(?:\A|(?<=[.!] )|(?<=\n))(?:(?:{leads}),? ?)?(?:{marker})"


_GERMAN_LEADS = "also|daher|deshalb|somit|ich denke|ich glaube"
_SPANISH_LEADS = "por lo tanto|por eso|así que|entonces|creo que|yo"
_CHINESE_LEADS = "所以|因此|综上所述|综上|我认为|我觉得"
_GERMAN = _Words(
    markers=(
        (
            _opening_a_sentence(
                _GERMAN_LEADS, r"(?:die|meine) (?:endgültige )?antwort (?:ist|lautet)\b:?"
            ),
            "Answer:",
        ),
        (r"\bendgültige antwort\b", "Final answer"),
        (_opening_a_sentence(_GERMAN_LEADS, r"ich wähle\b"), "I choose"),
        (r"\b(?:weil|denn)\b", "because"),
    ),
    doubts=(
        (r"\b(?:aber|jedoch|allerdings|obwohl)\b", "but"),
        (r"\b(?:wenn|sofern|solange)\b|(?<=, )falls\b", "if"),
        (r"\bvielleicht\b", "maybe"),
        (r"\bkommt (?:darauf|drauf) an\b", "depends"),
        (r"\b(?:als (?:ki|sprachmodell)|keine meinung|weiß (?:ich|es) nicht|nur bei)\b", "depends"),
        (r"(?<=[.!] )oder\b", "Or"),
        (r"\boder\b", "or"),
        (r"(?<=[.!] )(?:nein,|doch\b|eigentlich\b|moment\b|warte\b|richtig ist\b)", "Wait,"),
        (r"\bkorrektur\b:?", "Wait,"),
    ),
    yes_no=(),
    amounts=(
        # A German Billion is an English trillion, and a reply may be in either language.
        (r"(?<=\d) (?-i:Billion|Trillion)\b", " Billion or trillion"),
        (r"\b(?:etwa|ungefähr|rund|circa|ca\.)(?= \d)", "about"),
        (r"\bprozent\b", "percent"),
    ),
    magnitudes=(
        (r"(?<=\d) tausend\b", " thousand"),
        (r"(?<=\d) (?:millionen\b|mio\b\.?)", " million"),
        (r"(?<=\d) (?:milliarden?\b|mrd\b\.?)", " billion"),
        (r"(?<=\d) billionen\b", " trillion"),
    ),
    magnitude_in_a_question=(
        r"(?<!\d )\b(?:tausend|tsd\b|teur\b|million|mio\b|milliard|mrd\b|billion)|\bin 1\.?000\b"
    ),
)
_SPANISH = _Words(
    markers=(
        (r"¡", ""),
        (_opening_a_sentence(_SPANISH_LEADS, r"(?:la|mi) respuesta (?:final )?es\b:?"), "Answer:"),
        (r"\brespuesta final\b", "Final answer"),
        (_opening_a_sentence(_SPANISH_LEADS, r"elijo(?: la)?\b"), "I choose"),
        (r"\b(?:la )?opción\b", "option"),
        (r"\b(?:porque|ya que)\b", "because"),
    ),
    doubts=(
        (r"\b(?:pero|aunque|sin embargo)\b", "but"),
        (r"\Asi(?=[.!]?\Z)", "Sí"),  # alone, it has only lost its accent
        (r"\b(?:si|a menos que|siempre que)\b", "if"),
        (r"\b(?:quizás?|tal vez)\b", "maybe"),
        (r"\bdepende\b", "depends"),
        (r"\b(?:como (?:ia|modelo de)|no (?:lo )?sé|no puedo responder|solo cuando)\b", "depends"),
        (r"(?<=\w )[ou](?= (?-i:[A-Z]\b|\d))", "or"),
        (r"(?<=[.!] )(?:en realidad|mejor dicho|espera|perdón)\b|\bcorrección\b:?", "Wait,"),
    ),
    yes_no=(),
    amounts=(
        (r"\b(?:unos|unas|aproximadamente|alrededor de|cerca de)(?= \d)", "about"),
        (r"\bpor ciento\b", "percent"),
    ),
    magnitudes=(
        (r"(?<=\d) mil millones\b(?: de\b)?", " billion"),
        (r"(?<=\d) mil\b", " thousand"),
        (r"(?<=\d) mill(?:ón|ones)\b(?: de\b)?", " million"),
        (r"(?<=\d) bill(?:ón|ones)\b(?: de\b)?", " trillion"),
    ),
    magnitude_in_a_question=r"(?<!\d )\b(?:mil|miles|[mb]illón|[mb]illones)\b",
)
_ENDS_A_CHINESE_WORD = r"(?=[.,!\"]|\n|\Z)"
_NO_FURTHER_NUMERAL = r"(?![\d十百千万亿多])"  # as in 3万5, which is 35,000
_CHINESE = _Words(
    markers=(
        (r"。", ". "),
        (r"！", "! "),
        (r"[，、]", ", "),
        (r"(?:我的)?(?:最终)?(?:答案|回答)(?:是|为)?: ?", "Answer: "),
        (_opening_a_sentence(_CHINESE_LEADS, r"(?:我的)?(?:最终)?答案[是为] ?"), "Answer: "),
        (_opening_a_sentence(_CHINESE_LEADS, r"我?选择? ?(?:选项)? ?(?=[A-Z])"), "I choose "),
        (r"选项 ?(?=[A-Z])", "option "),
        (r"因为", "because "),
    ),
    doubts=(
        (r"但是?|不过|可是|虽然", " but "),
        (r"如果|除非|只要|要是|前提是", " if "),
        (r"也许|或许|可能", " maybe "),
        (r"取决于|看情况|不确定|不知道", " depends "),
        (r"作为 ?(?:一个)?(?:AI|人工智能)|无法回答", " depends "),
        (r"(?<=[.!] )或者?", "Or "),
        (r"或者?|还是(?= ?[A-Z\d])", " or "),
        (r"(?<=[.!] )(?:不对|不,|其实|等等|应该是)|更正", "Wait, "),
    ),
    yes_no=(
        (rf"(?<!\w)(?:不是|否|不){_ENDS_A_CHINESE_WORD}", "No"),
        (rf"(?<!\w)是的?{_ENDS_A_CHINESE_WORD}", "Yes"),
    ),
    amounts=((r"(?<!\w)(?:大约|大概|约) ?(?=\d)", "about "),),
    magnitudes=(
        (rf"(?<=\d) ?万{_NO_FURTHER_NUMERAL}", "e4"),
        (rf"(?<=\d) ?亿{_NO_FURTHER_NUMERAL}", "e8"),
    ),
    magnitude_in_a_question=r"(?<!\d)(?<!\d )[千万亿]",
)
_MAGNITUDE_AS_A_SYMBOL = r"(?<!\d)(?<!\d )\b(?-i:[kKTM]) ?[€$]"
_WORDS_OF_LANGUAGE = {"de": _GERMAN, "es": _SPANISH, "zh": _CHINESE}
_CHINESE_UNIT_ASKED_FOR = re.compile(
    r"(?:多少|几)(美元|欧元|小时|分钟|公里|公斤|[元岁人次个天年米])"
)


def for_options(text: str, locale: str | None) -> str:
    """`text` is plain text, as are those of the functions below."""
    words = _words_of(locale)
    return _swapped(text, words.markers + words.doubts) if words else text


def for_yes_no(text: str, locale: str | None) -> str:
    words = _words_of(locale)
    return _swapped(text, words.markers + words.doubts + words.yes_no) if words else text


def for_number(text: str, question: str, locale: str | None) -> str:
    words = _words_of(locale)
    if words is None:
        return text
    swaps = words.markers + words.doubts + words.amounts
    # To "How many millions?", the reply "3 million" could be meant as 3. It is left unread.
    asks_for_magnitude = f"{words.magnitude_in_a_question}|{_MAGNITUDE_AS_A_SYMBOL}"
    if re.search(asks_for_magnitude, question, re.IGNORECASE):
        swaps += ((r"(?<=\d) (?-i:Million)\b", " Millionen"),)  # English would read this word
    else:
        swaps += words.magnitudes
    unit = _CHINESE_UNIT_ASKED_FOR.search(question)
    if unit:
        swaps += ((rf"(?<=\d) ?{unit[1]}{_ENDS_A_CHINESE_WORD}", ""),)
    return _swapped(text, swaps)


def _words_of(locale: str | None) -> _Words | None:
    return _WORDS_OF_LANGUAGE.get((locale or "").partition("_")[0])


def _swapped(text: str, swaps: Swaps) -> str:
    for pattern, replacement in swaps:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return re.sub(r" +", " ", text).replace(" \n", "\n").strip()
