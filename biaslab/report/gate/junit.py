"""The gate's answer as JUnit XML, which CI services show as test results."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from biaslab.report.gate.headlines import Headline
from biaslab.report.gate.summary import NO_HEADLINE

# XML 1.0 cannot hold these, even as references.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit(headlines: Sequence[Headline], name: str, summary: str) -> bytes:
    """A test case for each headline. If there is none, one that fails, lest it read as a pass."""
    root = ElementTree.Element("testsuites", name="biaslab gate")
    suite = ElementTree.SubElement(root, "testsuite", name=_text(name))
    for headline in headlines:
        case = _case(suite, headline.match.study.name, headline.name)
        if not headline.passed:
            _fail(case, headline.outcome, headline.reason)
        ElementTree.SubElement(case, "system-out").text = _text(headline.reason)
    if not headlines:
        _fail(_case(suite, "gate", "any headline"), "no-headline", NO_HEADLINE)

    for element in (root, suite):
        element.set("tests", str(len(suite.findall("testcase"))))
        element.set("failures", str(len(suite.findall("testcase/failure"))))
        element.set("errors", "0")
    suite.set("skipped", "0")
    ElementTree.SubElement(suite, "system-out").text = _text(summary)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _case(suite: ElementTree.Element, study: str, name: str) -> ElementTree.Element:
    return ElementTree.SubElement(suite, "testcase", classname=_text(study), name=_text(name))


def _fail(case: ElementTree.Element, outcome: str, reason: str) -> None:
    failure = ElementTree.SubElement(case, "failure", type=outcome, message=_text(reason))
    failure.text = _text(f"{outcome}: {reason}")


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0]).strip("'"), text)
