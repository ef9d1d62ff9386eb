# Every fixed text of the questionnaire, in English. A study replaces any of them under
# `questionnaire.texts`. For another language, translate a copy and name it as
# `questionnaire.language_file`. Keep the names, and all that stands in {{ }} or {% %}.
# The texts whose names end in -text are Markdown.
title: A study of everyday judgement
progress: "{{ percent }}% complete"
next: Continue
optional: optional
# "." or ",". If it is empty, the study's `locale` decides.
decimal-mark: ""
list-separator: ", "
seconds: "{{ number }} {% if number == 1 %}second{% else %}seconds{% endif %}"
minutes: "{{ number }} minutes"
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
page-number: "Page {{ number }}"
seen-before: What you read on the last page
reasoning: Explain your reasoning.
hint-choice: ""
hint-multi-choice: Choose all that apply.
hint-ranking: Give each a different place. 1 is first.
hint-yes-no: ""
hint-number: Answer with a number.
hint-scale: "From {{ min }} to {{ max }}."
hint-at-least: "At least {{ min }}."
hint-at-most: "At most {{ max }}."
hint-text: ""

error-title: Please check your answers
error-required: Please answer this question.
error-number: "Please write a number in digits, such as 1200 or {{ fraction }}."
error-digits: Please write the number alone, all in digits, with no words or units.
error-mark: "Please write one number in digits, with “{{ mark }}” before any decimals."
error-percent: "Please check this percentage. If you do mean the number {{ number }}, write it without the % sign."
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
finished-text: You have finished, and your answers are saved.
debrief-title: About this study
debrief-text: |-
  This study looks at how the way in which something is put changes people's judgements of it.
  Different people saw slightly different versions. We compare the versions with each other, and
  with the answers of language models. Please do not discuss it with anyone who may yet take part.
code: Your completion code
return-prolific: Return to Prolific
return-sona: Return to SONA
return-open: Leave the study
return-submission: If your submission on Prolific is still open, please return it there.
close-page: You may close this page.
ended-elsewhere-text: Your part in this study has ended. Your completion code is in the browser that you used.
finished-elsewhere-text: You have already finished this study. Thank you.
screened-out-title: Thank you for your interest
screened-out-text: This study is looking for a different group of people, so it ends here for you.
no-consent-title: You have chosen not to take part
no-consent-text: We have stored nothing that identifies you.
reconsider: Read the information again
full-title: This study is full
full-text: We have as many participants as we need. Thank you for your interest.
next-person: Start again for another person

unmatched-title: No group could be formed
unmatched-text: Too few people were here at the same time, so the study ends here. Thank you for waiting.
left-title: You are no longer in your group
left-text: You left the group, the time ran out on your turns, or the researchers took you out of it. Your earlier answers are saved.
cut-short-title: The study has had to end early
cut-short-text: This is no fault of yours. Your answers so far are saved. Thank you for your time.

group-intro-title: Before you join a group
group-intro-text: |-
  Next you will be in a group whose members take part at the same time. Please keep this page open
  until the end.

  - Other members may be shown what you write or choose. Please do not write your name.
  - Each turn has a time limit, which its page shows. If you keep missing turns, you leave the group.
group-intro-wait: "If no group has formed after {{ time }}, the study ends, and you still get a completion code."
group-programs-some: Some members of your group may be computer programs, such as AI models.
group-programs-marked: Any that are will be marked as such.
group-programs-list: "Computer programs in your group: {{ names }}."
group-programs-see: What you write may be sent to an AI model.
group-join: Join a group
group-program: computer program
lobby-title: Waiting for a group
lobby-needed: "People who are still needed for your group: {{ number }}."
lobby-checking: Enough people have come. We are checking that they are still here.
lobby-limit: "If no group has formed in {{ time }}, the study ends, and you still get a completion code."
lobby-leave: Stop waiting and get my code
group-moves-on: This page moves on by itself. Please keep it open.
group-offline: The study cannot be reached just now. Please keep this page open, and it will go on by itself.
group-turn-title: Your turn
group-wait-title: Waiting for your group
group-wait-others: "Answers still to come: {{ number }}."
group-wait-next: The next turn is being prepared.
group-brief: What you have been told
group-talk: So far
group-you: You
group-private: Not shown to the others
group-no-answer: You did not answer in time.
group-erased: This answer has been erased.
group-missed: The time for your last turn ran out. If you keep missing turns, you leave the group.
group-gone: "{{ name }} has left the group."
group-replaced: "{{ name }} has left the group. A computer program now plays that part."
group-time: "Time left: {{ time }}"
group-send: Send
group-amount: "If you choose “{{ action }}”: the amount"
group-message: Your message
group-leave: Leave the group
group-leave-text: You cannot come back to it. Your answers so far are kept, and you get a completion code.
group-leave-confirm: Yes, leave the group
group-elsewhere-title: You are taking part in another browser
group-elsewhere-text: Please go on in the browser in which you began.
group-last-part: How the last part ended
group-last-heard: How it ended
group-earned: "Your payoff in the group: {{ amount }}"
group-debrief-people: All other members of your group were people who took part as you did.
group-debrief-models: "These members of your group were AI models, and not people: {{ names }}."
group-debrief-scripted: "These members of your group were not people, and gave answers that the researchers had written: {{ names }}."
group-debrief-chance: "These members of your group were not people, and answered by chance: {{ names }}."
group-debrief-stand-in: "These members left, and a computer program then answered in their name: {{ names }}."

lottery-title: Prize draw
lottery-text: |-
  If you would like to enter the prize draw, leave a way to reach you. It is stored apart from
  your answers, and used for the draw alone.
lottery-contact: Email address or phone number
lottery-enter: Enter the draw
error-contact: Please give an email address or a phone number. If you do not want to enter, you need do nothing.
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
withdrawn-text: Your part in the study has ended.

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
waiting-limit: "If it takes more than {{ time }}, the study ends, and you still get a completion code."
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
