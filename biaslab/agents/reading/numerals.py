"""How numbers are written: signs, separators, exponents and words such as "million"."""

import re
from decimal import Decimal

from biaslab.core.locales import possible_values, value_with_mark

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUE_OF_WORD = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_VALUE_OF_WORD |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
_POWERS_OF_TEN = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7}
_POWERS_OF_TEN |= {"billion": 9, "trillion": 12, "k": 3, "bn": 9}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

MAGNITUDE = "hundred|thousand|lakh|million|crore|billion|trillion"
NUMBER_WORD = "|".join(_VALUE_OF_WORD)
NUMERAL = re.compile(
    rf"""
    (?P<sign> [-+] | minus\ | negative\ )?
    (?P<currency> (?:US)?\$ | [€£¥₹] | (?:USD|EUR|GBP)\ )?
    (?P<inner_sign> - )?                                            # $-5
    (?:
        (?P<digits> (?> \d{{1,3}} (?:[\ ']\d{{3}}(?!\d)){{1,6}} (?:[.,]\d{{1,18}})?   # 1 200 000
                      | [.,]?\d{{1,30}} (?:[.,٫٬]\d{{1,30}}){{0,8}} ) )               # 1,200.5
        (?: (?:e | \ ?[×x]\ ?10\^) (?P<exponent>[-+]?\d{{1,2}})(?!\d)
          | \ ?[×x]\ ?10 (?P<superscript>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,2}}) )?
      | (?P<words> (?:{_TENS.replace(" ", "|")}) (?:[-\ ](?:{_UNITS.replace(" ", "|")}))?\b
                 | (?:{_TEENS.replace(" ", "|")}|{_UNITS.replace(" ", "|")})\b )
    )
    (?P<magnitude> (?:\ (?:{MAGNITUDE})s?\b){{1,2}} | k\b | \ ?bn\b )?
    """,
    # Without ASCII, "ſ" would match "s". Digits of other scripts are put in ASCII beforehand.
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# None of these is in the instructions on how to answer, which may be English in any study.
_ENGLISH_WORD = re.compile(r"\b(?:the|you|your|what|how|which|would|it|of)\b", re.IGNORECASE)
_SIGN_OF_ANOTHER_LANGUAGE = re.compile(
    r"[^\W\dA-Za-z_]"  # a letter that English lacks
    r"|\b(?:der|das|und|ist|wie|sie|etwa|rund|les|est|vous|combien|environ|el|es|unos|que|de|di"
    r"|quanto|circa|cerca|het|een|hoeveel|ongeveer|hur|hvor|jest|ile|berapa)\b",
    re.IGNORECASE,
)
_ROUND_IF_THOUSANDS = re.compile(r"\d+\.(?:\d00|[27]50)")  # 1.500, 12.000, 2.250


def with_ascii_digits(text: str) -> str:
    """The text with the digits of every script as 0 to 9. Its length stays the same."""
    if text.isascii():
        return text
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def looks_english(text: str) -> bool:
    """True unless the text has a sign of another language, and no common English word."""
    return bool(_ENGLISH_WORD.search(text)) or not _SIGN_OF_ANOTHER_LANGUAGE.search(text)


def values_of(numeral: re.Match[str], locale: str | None, *, english: bool) -> set[Decimal]:
    """Each value that a match of `NUMERAL` can stand for."""
    if numeral["words"]:
        words = re.split("[- ]", numeral["words"].lower())
        values = {Decimal(sum(_VALUE_OF_WORD[word] for word in words))}
    else:
        values = _values_of_digits(numeral["digits"], locale, english=english)

    exponent = numeral["exponent"] or numeral["superscript"] or "0"
    power = int(exponent.translate(_SUPERSCRIPTS))
    for word in (numeral["magnitude"] or "").lower().split():
        power += _POWERS_OF_TEN[word.removesuffix("s")]
    is_negative = numeral["inner_sign"] or numeral["sign"] not in (None, "+")
    sign = -1 if is_negative else 1
    return {sign * value.scaleb(power) for value in values}


def _values_of_digits(digits: str, locale: str | None, *, english: bool) -> set[Decimal]:
    """With no locale, the reply to an English question is taken to write 1,500 and 3.142.

    Two forms are left open even so: 1.500 looks like a round number, and 1,5 may be a list.
    """
    if locale or not english:
        return possible_values(digits, locale)
    in_english = value_with_mark(digits, ".")
    if in_english is None and re.fullmatch(r"\d+,\d+", digits):
        return set()
    if in_english is None or _ROUND_IF_THOUSANDS.fullmatch(digits):
        return possible_values(digits, None)
    return {in_english}
