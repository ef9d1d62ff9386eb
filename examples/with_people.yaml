# choice-evaluation as a questionnaire. The results are filed with those of the built-in study.
extends: choice-evaluation
questionnaire:
  title: Weighing two options
  institution: Department of Psychology
  contact: "Questions about this study? Write to [lab@example.edu](mailto:lab@example.edu)."
  consent: |
    We invite you to a study of how people weigh up two options. It takes about ten minutes.

    Taking part is voluntary. We store your answers and how long each page took, and software will
    read what you write. You can erase your answers with the link at the foot of each page.
  screening: {min_age: 18, min_education: bachelor}
  demographics:
    - gender
    - {name: first_language, text: What is your first language?}
  instructions: |
    You will read about two options, and give your opinion of some of their features.

    There are no right answers. One sentence for each feature is enough.
  checks:
    - text: To show that you are reading with care, choose the third option.
      answer: {type: choice, options: {1: Always, 2: Sometimes, 3: Rarely, 4: Never}}
      expect: 3
  debrief: |
    We study whether people see an option's neutral features more kindly once they have chosen it.
    Some of you chose first, some chose last, and for some a random draw picked an option.
  exclusions: {max_failed_checks: 0, min_seconds: 60, duplicates: true}
  target: 300
  lottery: true
