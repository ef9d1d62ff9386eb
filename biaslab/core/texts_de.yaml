# The questionnaire's fixed texts in German. They are model-translated from texts.yaml, and no
# translator has checked them. Have a speaker of the language do so before you recruit.
title: Eine Studie zu Urteilen im Alltag
progress: "{{ percent }} % geschafft"
next: Weiter
optional: freiwillig
decimal-mark: ""
list-separator: ", "
seconds: "{{ number }} {% if number == 1 %}Sekunde{% else %}Sekunden{% endif %}"
minutes: "{{ number }} Minuten"
"yes": Ja
"no": Nein

consent-title: Bevor Sie teilnehmen
consent-text: |-
  Wir laden Sie zu einer wissenschaftlichen Studie darüber ein, wie Menschen urteilen. Sie lesen
  einige kurze Beschreibungen und beantworten Fragen dazu.

  - **Die Teilnahme ist freiwillig.** Sie können jederzeit ohne Angabe von Gründen aufhören.
  - **Wir speichern Ihre Antworten** und die Zeit, die Sie für jede Seite gebraucht haben. Wenn Sie
    über ein Rekrutierungsportal kommen, speichern wir auch Ihre dortige Kennung. Ihre IP-Adresse
    speichern wir nicht.
  - **Ihre Antworten können von Software gelesen werden**, auch von Sprachmodellen, und ohne
    Angaben, die Sie identifizieren, veröffentlicht werden. Bitte nennen Sie darin nicht Ihren Namen.
  - **Sie können Ihre Antworten löschen**, und zwar über den Link am Ende jeder Seite.

  Ein Cookie merkt sich, an welcher Stelle der Studie Sie sind.
consent-question: Willigen Sie in die Teilnahme ein?
consent-yes: Ich habe die Hinweise gelesen und willige in die Teilnahme ein
consent-no: Ich willige nicht ein

screening-title: Können Sie teilnehmen?
demographics-title: Angaben zu Ihrer Person
age: Wie alt sind Sie (in Jahren)?
education: Welches ist der höchste Bildungsabschluss, den Sie haben oder zurzeit anstreben?
education-primary: Grundschule oder kein Abschluss
education-secondary: Abschluss einer weiterführenden Schule
education-vocational: Berufsausbildung oder Fachschule
education-bachelor: Bachelorabschluss
education-master: Masterabschluss, Diplom oder Staatsexamen
education-doctorate: Promotion
gender: Welches Geschlecht haben Sie?
gender-woman: Weiblich
gender-man: Männlich
gender-other: Nichtbinär oder ein anderes Geschlecht
gender-unsaid: Keine Angabe

instructions-title: Anleitung
trial-title: "{% if total > 1 %}Teil {{ number }} von {{ total }}{% else %}Ihre Einschätzung{% endif %}"
page-number: "Seite {{ number }}"
seen-before: Was Sie auf der vorigen Seite gelesen haben
reasoning: Begründen Sie Ihre Antwort.
hint-choice: ""
hint-multi-choice: Wählen Sie alles aus, was zutrifft.
hint-ranking: Vergeben Sie jeden Platz nur einmal. 1 ist der erste Platz.
hint-yes-no: ""
hint-number: Antworten Sie mit einer Zahl.
hint-scale: "Von {{ min }} bis {{ max }}."
hint-at-least: "Mindestens {{ min }}."
hint-at-most: "Höchstens {{ max }}."
hint-text: ""

error-title: Bitte prüfen Sie Ihre Antworten
error-required: Bitte beantworten Sie diese Frage.
error-number: "Bitte schreiben Sie eine Zahl in Ziffern, zum Beispiel 1200 oder {{ fraction }}."
error-digits: Bitte schreiben Sie nur die Zahl, ganz in Ziffern, ohne Wörter oder Einheiten.
error-mark: "Bitte schreiben Sie eine einzelne Zahl in Ziffern, mit „{{ mark }}“ vor etwaigen Dezimalstellen."
error-percent: "Bitte prüfen Sie diese Prozentangabe. Wenn Sie wirklich die Zahl {{ number }} meinen, lassen Sie das %-Zeichen weg."
error-two-readings: >-
  {{ entry }} lässt sich auf zwei Arten lesen. Für die große Zahl geben Sie bitte {{ large }} ein.
  Für die kleine Zahl geben Sie bitte {{ small }} ein.
error-whole: Bitte geben Sie eine ganze Zahl ein.
error-low: "Bitte geben Sie eine Zahl ein, die mindestens {{ min }} beträgt."
error-high: "Bitte geben Sie eine Zahl ein, die höchstens {{ max }} beträgt."
error-ranking: Bitte vergeben Sie jeden Platz genau einmal.
error-long: "Bitte kürzen Sie den Text auf {{ limit }} Zeichen."
error-not-saved: Ihre Antworten konnten gerade nicht gespeichert werden. Sie stehen noch unten. Bitte versuchen Sie es in einer Minute erneut.

finished-title: Vielen Dank
finished-text: Sie sind fertig, und Ihre Antworten sind gespeichert.
debrief-title: Über diese Studie
debrief-text: |-
  Diese Studie untersucht, wie die Art der Darstellung das Urteil über eine Sache verändert.
  Verschiedene Personen haben leicht unterschiedliche Fassungen gesehen. Wir vergleichen die Fassungen
  miteinander und mit den Antworten von Sprachmodellen. Bitte sprechen Sie mit niemandem darüber, der
  noch teilnehmen könnte.
code: Ihr Abschlusscode
return-prolific: Zurück zu Prolific
return-sona: Zurück zu SONA
return-open: Studie verlassen
return-submission: Falls Ihre Teilnahme bei Prolific noch offen ist, geben Sie sie dort bitte zurück.
close-page: Sie können diese Seite schließen.
ended-elsewhere-text: Ihre Teilnahme an dieser Studie ist beendet. Ihren Abschlusscode finden Sie in dem Browser, den Sie verwendet haben.
finished-elsewhere-text: Sie haben diese Studie bereits abgeschlossen. Vielen Dank.
screened-out-title: Vielen Dank für Ihr Interesse
screened-out-text: Für diese Studie suchen wir eine andere Personengruppe. Sie endet daher hier für Sie.
no-consent-title: Sie haben sich gegen die Teilnahme entschieden
no-consent-text: Wir haben nichts gespeichert, was Sie identifiziert.
reconsider: Hinweise noch einmal lesen
full-title: Alle Plätze sind vergeben
full-text: Wir haben bereits genug Teilnehmende. Vielen Dank für Ihr Interesse.
next-person: Für eine andere Person neu beginnen

unmatched-title: Es kam keine Gruppe zustande
unmatched-text: Es waren zu wenige Personen gleichzeitig da, deshalb endet die Studie hier. Danke, dass Sie gewartet haben.
left-title: Sie sind nicht mehr in Ihrer Gruppe
left-text: Sie haben die Gruppe verlassen, die Zeit für Ihre Antworten ist abgelaufen, oder die Studienleitung hat Sie aus der Gruppe genommen. Ihre früheren Antworten sind gespeichert.
cut-short-title: Die Studie musste vorzeitig enden
cut-short-text: Das liegt nicht an Ihnen. Ihre bisherigen Antworten sind gespeichert. Vielen Dank für Ihre Zeit.

group-intro-title: Bevor Sie einer Gruppe beitreten
group-intro-text: |-
  Als Nächstes kommen Sie in eine Gruppe, deren Mitglieder gleichzeitig teilnehmen. Bitte lassen Sie
  diese Seite bis zum Ende geöffnet.

  - Andere Mitglieder sehen möglicherweise, was Sie schreiben oder wählen. Bitte nennen Sie nicht Ihren Namen.
  - Für jede Antwort gilt ein Zeitlimit, das auf der Seite steht. Wenn Sie wiederholt nicht rechtzeitig antworten, scheiden Sie aus der Gruppe aus.
group-intro-wait: "Wenn nach {{ time }} keine Gruppe zustande gekommen ist, endet die Studie, und Sie erhalten trotzdem einen Abschlusscode."
group-programs-some: Einige Mitglieder Ihrer Gruppe können Computerprogramme sein, etwa KI-Modelle.
group-programs-marked: Solche Mitglieder sind entsprechend gekennzeichnet.
group-programs-list: "Computerprogramme in Ihrer Gruppe: {{ names }}."
group-programs-see: Was Sie schreiben, kann an ein KI-Modell gesendet werden.
group-join: Einer Gruppe beitreten
group-program: Computerprogramm
lobby-title: Warten auf eine Gruppe
lobby-needed: "Personen, die für Ihre Gruppe noch fehlen: {{ number }}."
lobby-checking: Es sind genug Personen gekommen. Wir prüfen, ob sie noch da sind.
lobby-limit: "Wenn in {{ time }} keine Gruppe zustande kommt, endet die Studie, und Sie erhalten trotzdem einen Abschlusscode."
lobby-leave: Nicht länger warten und Code erhalten
group-moves-on: Es geht von selbst weiter. Bitte lassen Sie diese Seite geöffnet.
group-offline: Die Studie ist gerade nicht erreichbar. Bitte lassen Sie diese Seite geöffnet, dann geht es von selbst weiter.
group-turn-title: Sie sind an der Reihe
group-wait-title: Warten auf Ihre Gruppe
group-wait-others: "Noch ausstehende Antworten: {{ number }}."
group-wait-next: Der nächste Schritt wird vorbereitet.
group-brief: Ihre Informationen
group-talk: Bisheriger Verlauf
group-you: Sie
group-private: Für die anderen nicht sichtbar
group-no-answer: Sie haben nicht rechtzeitig geantwortet.
group-erased: Diese Antwort wurde gelöscht.
group-missed: Die Zeit für Ihre letzte Antwort ist abgelaufen. Wenn Sie wiederholt nicht rechtzeitig antworten, scheiden Sie aus der Gruppe aus.
group-gone: "{{ name }} hat die Gruppe verlassen."
group-replaced: "{{ name }} hat die Gruppe verlassen. Ein Computerprogramm übernimmt jetzt diese Rolle."
group-time: "Verbleibende Zeit: {{ time }}"
group-send: Senden
group-amount: "Falls Sie „{{ action }}“ wählen: der Betrag"
group-message: Ihre Nachricht
group-leave: Gruppe verlassen
group-leave-text: Sie können nicht in die Gruppe zurückkehren. Ihre bisherigen Antworten bleiben gespeichert, und Sie erhalten einen Abschlusscode.
group-leave-confirm: Ja, Gruppe verlassen
group-elsewhere-title: Sie nehmen in einem anderen Browser teil
group-elsewhere-text: Bitte machen Sie in dem Browser weiter, in dem Sie begonnen haben.
group-last-part: So endete der letzte Teil
group-last-heard: So ging es aus
group-earned: "Ihr Ertrag in der Gruppe: {{ amount }}"
group-debrief-people: Alle anderen Mitglieder Ihrer Gruppe waren Menschen, die wie Sie teilgenommen haben.
group-debrief-models: "Diese Mitglieder Ihrer Gruppe waren KI-Modelle und keine Menschen: {{ names }}."
group-debrief-scripted: "Diese Mitglieder Ihrer Gruppe waren keine Menschen und gaben Antworten, die das Forschungsteam verfasst hatte: {{ names }}."
group-debrief-chance: "Diese Mitglieder Ihrer Gruppe waren keine Menschen und antworteten zufällig: {{ names }}."
group-debrief-stand-in: "Diese Mitglieder sind ausgeschieden, und danach antwortete ein Computerprogramm in ihrem Namen: {{ names }}."

lottery-title: Verlosung
lottery-text: |-
  Wenn Sie an der Verlosung teilnehmen möchten, geben Sie an, wie wir Sie erreichen können. Diese
  Angabe wird getrennt von Ihren Antworten gespeichert und nur für die Verlosung verwendet.
lottery-contact: E-Mail-Adresse oder Telefonnummer
lottery-enter: An der Verlosung teilnehmen
error-contact: Bitte geben Sie eine E-Mail-Adresse oder eine Telefonnummer an. Wenn Sie nicht an der Verlosung teilnehmen möchten, brauchen Sie nichts zu tun.
lottery-entered: Sie nehmen an der Verlosung teil.

withdraw: Teilnahme widerrufen und meine Antworten löschen
withdraw-title: Teilnahme widerrufen
withdraw-text: Damit werden alle Ihre Antworten endgültig gelöscht, und Ihre Teilnahme an der Studie endet.
withdraw-confirm: Ja, meine Antworten löschen
withdraw-cancel: Nein, zurück
withdraw-elsewhere-text: |-
  Zum Schutz Ihrer Antworten lassen sie sich nur in dem Browser löschen, in dem Sie begonnen haben.
  Verwenden Sie diesen Browser, oder bitten Sie die Studienleitung um die Löschung.
withdrawn-title: Ihre Antworten wurden gelöscht
withdrawn-text: Ihre Teilnahme an der Studie ist beendet.

bad-link-title: Dieser Link ist unvollständig
bad-link-text: |-
  Im Link fehlt Ihre Teilnahmekennung. Bitte kehren Sie zu der Seite zurück, auf der Sie diese Studie
  gefunden haben, und öffnen Sie sie von dort. Wenn das nicht hilft, wenden Sie sich an die Studienleitung.
expired-title: Wir konnten Sie nicht wiedererkennen
expired-text: |-
  Die Studie braucht ein Cookie, um sich zu merken, an welcher Stelle Sie sind. Bitte erlauben Sie
  Cookies für diese Seite, und öffnen Sie den Link zur Studie erneut.
waiting-title: Einen Augenblick
waiting-text: Die nächste Seite wird vorbereitet und erscheint von selbst. Ihre Antworten sind gespeichert.
waiting-limit: "Wenn es länger als {{ time }} dauert, endet die Studie, und Sie erhalten trotzdem einen Abschlusscode."
busy-title: Bitte warten Sie einen Augenblick
busy-text: Es gab zu viele Anfragen. Bitte versuchen Sie es in einigen Minuten erneut.
too-large-title: Der Text ist zu lang
too-large-text: Bitte gehen Sie zurück, und kürzen Sie Ihre Antworten.
not-found-title: Diese Seite gibt es nicht
not-found-text: Bitte kehren Sie zur Studie zurück.
failed-title: Etwas ist schiefgegangen
failed-text: Die Seiten, die Sie abgeschlossen haben, sind gespeichert. Bitte versuchen Sie es in einigen Minuten erneut.
back: Zurück zur Studie
preview: "Vorschau: Ihre Eingaben gehen nicht in die Ergebnisse ein."
