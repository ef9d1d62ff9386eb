"""The catalogue's index, and a page for each family."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import biaslab
from biaslab.core.background import About
from biaslab.core.study import Study
from biaslab.loading.catalogue import BUILT_IN_FOLDER
from biaslab.loading.definitions import definition_of, members
from scripts.catalogue import markdown
from scripts.catalogue.chance_run import chance_run
from scripts.catalogue.examples import examples, tag_of
from scripts.catalogue.people import people

DOCS = Path(__file__).resolve().parents[2] / "docs"
_INDEX = "catalogue.md"
_FOLDER = "catalogue"
# Any other study's own page, if it has one, is named after it.
_SHARED_PAGES = {
    "choice-panel": "choice-chain.md",
    "triplets-anchoring": "triplets.md",
    "triplets-framing": "triplets.md",
}
_GENERATED = """\
<!-- `make catalogue` generates this page from the studies' folders in biaslab/scenarios/.
To change it, edit a study's study.yaml, and run that command. -->"""
_FIRST_STUDY = "framing"
_INTRODUCTION = """\
biaslab comes with {count} studies, and each runs by its name. This command runs a small part of
`{study}`:

{run}

The left column has the effect that Klein et al. found in people, in percentage points (pp), with
its 95% [interval](glossary.md#interval) in brackets. The right column has that of `random`, which
answers by chance and is not a model. To measure a model, put [its name](models.md) in place of
`random`, and leave out the other options.

Follow a study's name below to see what it asks, why an unbiased respondent scores 0, what the
result does not show, and what is known of people."""
_FAMILY_INTRODUCTION = """\
This page describes one family of [the catalogue](../catalogue.md). Each study runs by its name,
as this small part of `{study}` does:

{run}

Each result is a [verdict](../verdicts.md), an effect, and its 95%
[interval](../glossary.md#interval) in brackets. `random` is chance and not a model, so its interval
should include 0 about 19 times in 20."""
_HOW_TO_READ = """\
In the entries below, a [headline](../verdicts.md#headlines) is a study's measure of bias, and an
arm is one of its conditions. Each example is one item as a model gets it, with the words that
differ between the arms in bold. The mark \\[…\\] stands for text that is left out, and is the same
in each arm. A person's [wording can differ](../people-wording.md)."""


def pages() -> dict[str, str]:
    """The text of each page, by its path within the manual."""
    studies = [biaslab.load(path) for path in sorted(BUILT_IN_FOLDER.glob("*/study.yaml"))]
    families: dict[str, list[Study]] = {}
    for study in sorted(studies, key=lambda study: (study.family.casefold(), study.name)):
        if not study.family:
            raise ValueError(f"{study.name} needs a `family` in its study.yaml.")
        families.setdefault(study.family, []).append(study)

    suites = _suites_by_study()
    texts = {_INDEX: _index(families)}
    for family, own_studies in families.items():
        paragraphs = [f"# {markdown.prose(family)}", _family_introduction(own_studies)]
        paragraphs += [_contents(own_studies), _HOW_TO_READ]
        for study in own_studies:
            paragraphs += _entry(study, suites.get(study.name, []))
        texts[_page_of(family)] = _page_text(paragraphs)
    return texts


def pages_on_disk() -> dict[str, str]:
    paths = [*DOCS.glob(_INDEX), *DOCS.glob(f"{_FOLDER}/*.md")]
    return {path.relative_to(DOCS).as_posix(): path.read_text("utf-8") for path in paths}


def _page_of(family: str) -> str:
    words = re.findall(r"\w+", family.lower())
    return f"{_FOLDER}/{'-'.join(words)}.md"


def _page_text(paragraphs: Sequence[str]) -> str:
    title, *rest = paragraphs
    return "\n\n".join([title, _GENERATED, *rest]) + "\n"


def _family_introduction(studies: Sequence[Study]) -> str:
    """It runs the study with the fewest headlines, whose scorecard is the shortest."""
    with_headlines = [study for study in studies if study.headlines]
    study = min(with_headlines, key=lambda study: len(study.headlines))
    return _FAMILY_INTRODUCTION.format(study=study.name, run=chance_run(study))


def _index(families: Mapping[str, Sequence[Study]]) -> str:
    count = sum(len(studies) for studies in families.values())
    run = chance_run(biaslab.load(_FIRST_STUDY))
    paragraphs = ["# The catalogue", _INTRODUCTION.format(count=count, study=_FIRST_STUDY, run=run)]
    for family, studies in families.items():
        paragraphs += [f"## {markdown.prose(family)}", _overview(studies, _page_of(family))]
    return _page_text(paragraphs)


def _contents(studies: Sequence[Study]) -> str:
    links = [f"[`{study.name}`](#{study.name})" for study in studies]
    return f"The family holds {markdown.joined(links)}."


def _overview(studies: Sequence[Study], page: str) -> str:
    rows = [
        [f"[`{study.name}`]({page}#{study.name})", markdown.prose(study.description)]
        for study in studies
    ]
    return markdown.table(["Study", "Question"], rows)


def _suites_by_study() -> dict[str, list[str]]:
    """The names of the suites that run each study."""
    suites: dict[str, list[str]] = {}
    for path in sorted(BUILT_IN_FOLDER.glob("*/suite.yaml")):
        for member in members(path):
            name = definition_of(member)["name"]
            suites.setdefault(name, []).append(path.parent.name.replace("_", "-"))
    return suites


def _entry(study: Study, suites: Sequence[str]) -> list[str]:
    about = study.about or About()
    paragraphs = [f"## {study.name}", markdown.prose(study.description), _headlines(study)]
    paragraphs += examples(study)
    paragraphs.append("### Reading the result")
    if about.why_zero:
        why_zero = markdown.prose(about.why_zero)
        paragraphs.append(f"**Why an unbiased respondent scores 0.** {why_zero}")
    if about.limits:
        paragraphs.append(f"**Limits.** {markdown.prose(about.limits)}")
    paragraphs += people(study)
    if about.sources:
        paragraphs.append(f"**Sources.** {markdown.prose('; '.join(about.sources))}.")
    paragraphs.append(" ".join([f"**Size.** {_size(study)}", *_further_reading(study, suites)]))
    return paragraphs


def _headlines(study: Study) -> str:
    rows = []
    for contrast in study.contrasts:
        if contrast.headline:
            meaning = contrast.meaning[:1].upper() + contrast.meaning[1:]
            rows.append([f"`{contrast.name}`", markdown.prose(meaning)])
    if not rows:
        return "It has no headline."
    return markdown.table(["Headline", "What it measures"], rows)


def _size(study: Study) -> str:
    size = f"{len(study.items):,} items"
    tag = _tag_of_contents(study)
    contents = {tag_of(study, item, tag) for item in study.items}
    if None not in contents:
        size += f" on {len(contents)} contents (the tag `{tag}`)"
    if study.repeats > 1:
        size += f", with {study.repeats} repeats"
    return f"{size}."


def _tag_of_contents(study: Study) -> str:
    """Several pools can cross, and then none of them counts the contents."""
    headlines = study.headlines
    pools = (headlines or study.contrasts)[0].pools
    return pools[0] if len(pools) == 1 else "domain"


def _further_reading(study: Study, suites: Sequence[str]) -> list[str]:
    sentences = []
    links = [_suite_link(suite) for suite in suites]
    if links:
        sentences.append(f"It is part of {markdown.joined(links)}.")
    page = _SHARED_PAGES.get(study.name, f"{study.name}.md")
    if (DOCS / page).is_file():
        sentences.append(f"[Its own page](../{page}) has more on its design and its contrasts.")
    return sentences


def _suite_link(suite: str) -> str:
    if (DOCS / f"{suite}.md").is_file():
        return f"[`{suite}`](../{suite}.md)"
    return f"`{suite}`"
