# The stock texts of the earlier releases, which had English alone. No page shows this file, and it
# must never change: the hash by which results files are merged is worked out from it.
title: A study of everyday judgement
progress: "{{ percent }}% complete"
next: Continue
optional: optional
# "." or ",". If it is empty, the study's `locale` decides.
decimal-mark: ""
"yes": "Yes"
"no": "No"

consent-title: Before you take part
consent-text: |-
  You are invited to take part in a research study on how people make judgements. You will read
  some short descriptions and answer questions about them.

  - **Taking part is voluntary.** You may stop at any time, without giving a reason.
  - **We store your answers** and the time that each page took. If you came from a recruitment
    site, we store its ID for you too. We do not store your IP address.
  - **Your answers may be read by software**, including language models, and may be published
    without anything that identifies you. Please do not write your name in them.
  - **You can erase your answers** with the link at the foot of each page.

  One cookie remembers your place in the study.
consent-question: Do you agree to take part?
consent-yes: I have read the above, and I agree to take part
consent-no: I do not agree

screening-title: Can you take part?
demographics-title: About you
age: How old are you, in years?
education: What is the highest level of education that you have completed or are studying for?
education-primary: Primary school, or none
education-secondary: Secondary school
education-vocational: Vocational or technical training
education-bachelor: Bachelor's degree
education-master: Master's degree
education-doctorate: Doctorate
gender: What is your gender?
gender-woman: Woman
gender-man: Man
gender-other: Non-binary, or another gender
gender-unsaid: Prefer not to say

instructions-title: Instructions
trial-title: "{% if total > 1 %}Part {{ number }} of {{ total }}{% else %}Your view{% endif %}"
reasoning: Explain your reasoning.
hint-choice: ""
hint-multi-choice: Choose all that apply.
hint-ranking: Give each a different place. 1 is first.
hint-yes-no: ""
hint-number: Answer with a number.
hint-scale: "From {{ min }} to {{ max }}."
hint-text: ""

error-title: Please check your answers
error-required: Please answer this question.
error-number: Please write a number in digits, such as 1200 or 7.5.
error-two-readings: >-
  {{ entry }} can be read in two ways. For the large number, please type {{ large }}.
  For the small number, please type {{ small }}.
error-whole: Please write a whole number.
error-low: "Please give a number that is at least {{ min }}."
error-high: "Please give a number that is at most {{ max }}."
error-ranking: Please use each place once.
error-long: "Please shorten this to {{ limit }} characters."
error-not-saved: Your answers could not be saved just now. They are still below. Please try again in a minute.

finished-title: Thank you
debrief-text: |-
  You have finished, and your answers are saved.

  This study looks at how the way in which something is put changes people's judgements of it.
  Different people saw slightly different versions. We compare the versions with each other, and
  with the answers of language models. Please do not discuss it with anyone who may yet take part.
code: Your completion code
return-prolific: Return to Prolific
return-sona: Return to SONA
return-open: Leave the study
finished-elsewhere-text: You have already finished this study. Thank you.
screened-out-title: Thank you for your interest
screened-out-text: This study is looking for a different group of people, so it ends here for you.
no-consent-title: You have chosen not to take part
no-consent-text: We have stored nothing that identifies you. You may close this page.
reconsider: Read the information again
full-title: This study is full
full-text: We have as many participants as we need. Thank you for your interest.
next-person: Start again for another person

lottery-title: Prize draw
lottery-text: |-
  If you would like to enter the prize draw, leave a way to reach you. It is stored apart from
  your answers, and used for the draw alone.
lottery-contact: Email address or phone number
lottery-enter: Enter the draw
lottery-entered: You are in the draw.

withdraw: Withdraw and erase my answers
withdraw-title: Withdraw from the study
withdraw-text: This erases all your answers for good, and ends your part in the study.
withdraw-confirm: Yes, erase my answers
withdraw-cancel: No, go back
withdraw-elsewhere-text: |-
  To protect your answers, they can be erased only from the browser in which you began. Use that
  browser, or ask the researcher to erase them.
withdrawn-title: Your answers have been erased
withdrawn-text: You may close this page.

bad-link-title: This link is not complete
bad-link-text: |-
  The link lacks your participant ID. Please go back to the site where you found this study, and
  open it from there. If that does not help, tell the researcher.
expired-title: We could not tell that this was you
expired-text: |-
  The study needs one cookie to remember your place. Please allow cookies for this site, and open
  the study's link again.
waiting-title: One moment
waiting-text: The next page is being prepared, and will appear by itself. Your answers are saved.
busy-title: Please wait a moment
busy-text: There have been too many requests. Please try again in a few minutes.
too-large-title: That was too much text
too-large-text: Please go back and shorten your answers.
not-found-title: There is no such page
not-found-text: Please go back to the study.
failed-title: Something went wrong
failed-text: The pages that you had finished are saved. Please try again in a few minutes.
back: Back to the study
preview: "Preview: nothing that you enter goes into the results."
