site_name: biaslab
site_description: Measure cognitive biases in LLM agents and in people with the same experiment
strict: true
use_directory_urls: false  # so that site/index.html opens without a server
hooks: [scripts/manual_hooks.py]

theme:
  name: material
  font: false  # the default fetches fonts from another site
  features: [navigation.tabs, navigation.sections, navigation.footer, content.code.copy]

extra_css: [manual.css]

markdown_extensions:
  - pymdownx.escapeall: {hardbreak: true}  # a backslash then means what it does on GitHub
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Getting started:
      - What biaslab is: index.md
      - install.md
      - first-study.md
      - glossary.md
      - CHANGELOG.md
  - Tasks:
      - Measure a model: [screen.md, agent-chain.md, mitigations.md, planning.md, batches.md, machines.md]
      - Study groups of agents: [groups.md]
      - Ask people:
          - questionnaire.md
          - hosting.md
          - several-studies.md
          - live-groups.md
          - live-group-results.md
          - bonuses.md
          - people-wording.md
          - languages.md
          - importing.md
      - Compare and publish: [comparing.md, reports.md, transcripts.md, figures.md, methods.md, exports.md, validation.md]
      - Audit an agent: [auditing.md, own-agents.md, services.md, tools.md, conversations.md, gate.md]
      - Look inside a model: [attention.md, patching.md, steering.md]
      - Add a study: [tutorial.md, own-code.md, protocols.md, translations.md, checking.md]
  - Catalogue:
      - All studies: catalogue.md
      - Families:
          - catalogue/anchors-and-suggestion.md
          - catalogue/defending-a-choice.md
          - catalogue/groups.md
          - catalogue/how-options-are-offered.md
          - catalogue/judging-people.md
          - catalogue/llm-judges.md
          - catalogue/money-and-time.md
          - catalogue/replications.md
          - catalogue/risk-and-chance.md
          - catalogue/weighing-evidence.md
      - Studies of a choice: [choice-evaluation.md, choice-memory.md, choice-chain.md]
      - Group studies:
          - group-studies.md
          - conformity.md
          - hidden-profile.md
          - cascade.md
          - crowd.md
          - polarization.md
          - negotiation.md
          - escalation.md
      - Suites and replications: [battery.md, judges.md, injection.md, reasoning.md, triplets.md, many-labs.md]
  - Reference:
      - Interfaces: [commands.md, api.md, studies.md, files.md, results.md]
      - Models and replies: [models.md, local-models.md, reading.md, scoring.md]
      - Method: [statistics.md, verdicts.md, calibration.md]
      - The project: [performance.md, architecture.md, CONTRIBUTING.md]
