"""Which paper a table's title means."""

_NOTES = {
    "CORE (2025)": (
        "The paper is “CORE \N{EN DASH} Cognitive Observation of Reasoning Errors” (under review "
        "for OPT 2025, with its authors' names withheld)."
    ),
    "Zhuang et al. (2025)": (
        "The paper is by Zhuang et al. (AAAI 2025), on choice-supportive bias in LLM agents."
    ),
    "Sun and Kok (2024)": (
        "The paper is Yan Sun and Stanley Kok (2024), “Investigating the Effects of Cognitive "
        "Biases in Prompts on Large Language Model Outputs”, ICIS 2024 Proceedings."
    ),
    "Macmillan-Scott and Musolesi (2024)": (
        "The paper is Olivia Macmillan-Scott and Mirco Musolesi (2024), “(Ir)rationality and "
        "Cognitive Biases in Large Language Models”."
    ),
    '"Mind Games Machines Play"': (
        "The paper is “Mind Games Machines Play: Contrastive Cognitive Bias Detection in LLMs and "
        "Distilled Models”. The copy that we followed names no author and no year."
    ),
}


def note_on_the_paper(title: str) -> list[str]:
    """Every table has it, since any of them can be a run's first, or be saved alone."""
    return [note for name, note in _NOTES.items() if title.startswith(name)]
