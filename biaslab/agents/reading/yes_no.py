"""The rules for yes or no."""

import re

from biaslab.agents.reading import clauses
from biaslab.agents.reading.readings import Mention, answered

_YES = "yes|ja|oui|sí|sì|sim|да|はい"
_NO = "no|nein|nee|nej|non|não|нет|いいえ"
_YES_OR_NO = re.compile(
    r"(?:(?:well|honestly|definitely|probably|a),? )?[\"'\[({]{0,2}"
    rf"(?:(?P<yes>{_YES})|{_NO})(?![\w'-])",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"[,;] | (?:I|it|you|we|from me|for me)\b"
)  # "No, thank you", but not "No one knows"
_CANNOT_SAY = re.compile(
    r"\b(?:depends|not sure|(?:cannot|can't) (?:say|tell|answer)|an AI|language model"
    r"|(?:can|happy to|glad to) help|preferences|opinions)\b"
)
_OTHER_ANSWER = re.compile(r"\b(?:yes|no|ja|nein|sí)(?:[.,!]|$)", re.IGNORECASE)


class YesNoRules:
    candidate = re.compile(rf"\b(?:{_YES}|{_NO})\b", re.IGNORECASE)

    def leading(self, passage: str) -> Mention | None:
        match = _YES_OR_NO.match(passage)
        if not match:
            return None
        return Mention(answered("yes" if match["yes"] else "no"), match.end())

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        end = mention.end
        if clauses.CLOSES.match(passage, end):
            return True
        is_explained = clauses.EXPLAINS.match(passage, end) and not passage.startswith(":", end)
        if not _GOES_ON.match(passage, end) and not is_explained:
            return False
        # "Yes, I paid, but" only concedes a point.
        rest = clauses.rest_of_sentence(passage, end)
        doubts = (clauses.RESERVATION, _CANNOT_SAY, _OTHER_ANSWER)
        return not any(doubt.search(rest) for doubt in doubts)

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        return self.stands_alone(passage, mention)

    def opens_with_answer(self, text: str) -> bool:
        # It may go through both answers, under the headings "Yes:" and "No:".
        headings = re.findall(r"^(yes|no)\b ?(?:[:-]|$)", text.lower(), re.MULTILINE)
        return len(set(headings)) < 2
