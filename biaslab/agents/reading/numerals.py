"""How numbers are written: signs, separators, exponents and words such as "million"."""

import re
from decimal import Decimal

NUMERAL = re.compile(
    r"(?<![\w.,])"
    r"(?P<sign>(?<!\w)[-+]|(?:minus|negative) )?[$€£¥]?(?P<inner_sign>-)?"  # "-$5", "$-5"
    r"(?P<digits>\d{1,3}(?: \d{3}){1,6}(?!\d)(?:[.,]\d{1,18})?"  # "1 200 000"
    r"|\d[\d.,]{0,40}\d|\d|\.\d{1,18})"  # "1,200.5", "7", ".5"
    r"(?P<exponent>e[-+]?\d{1,2}(?!\d))?"
    r"(?P<magnitude>(?: (?:hundred|thousand|million|billion|trillion)\b){1,2}|(?:k| ?bn)\b)?"
    r"(?!\d|[.,]\d|(?:st|nd|rd|th)\b)",  # but not part of a longer number, and not "2nd"
    re.IGNORECASE,
)
_WITH_DECIMAL_POINT = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d*(\.\d+)?")  # 1,200.5 or 1.5
_WITH_DECIMAL_COMMA = re.compile(
    r"\d{1,3}(\.\d{3})+,\d+"  # 1.200,5
    r"|\d{1,3}(\.\d{3}){2,}"  # 1.200.000
)
_POWERS_OF_TEN = {
    "hundred": 2,
    "thousand": 3,
    "k": 3,
    "million": 6,
    "billion": 9,
    "bn": 9,
    "trillion": 12,
}


def value_of(numeral: re.Match[str]) -> float | None:
    """The value of a match of `NUMERAL`. None if its separators leave that open."""
    digits = numeral["digits"].replace(" ", "")
    if _WITH_DECIMAL_POINT.fullmatch(digits):
        digits = digits.replace(",", "")
    elif _WITH_DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(".", "").replace(",", ".")
    else:
        return None  # "1,5" may be a decimal or a list
    exponent = numeral["exponent"] or ""
    magnitude = numeral["magnitude"] or ""
    power = sum(_POWERS_OF_TEN[word] for word in magnitude.lower().split())
    value = float(Decimal(digits + exponent).scaleb(power))
    if numeral["inner_sign"] or numeral["sign"] not in (None, "+"):
        return -value + 0.0  # adding zero turns -0.0 into 0.0
    return value
