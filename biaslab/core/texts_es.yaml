# The questionnaire's fixed texts in Spanish. They are model-translated from texts.yaml, and no
# translator has checked them. Have a speaker of the language do so before you recruit.
title: Un estudio sobre los juicios cotidianos
progress: "{{ percent }} % completado"
next: Continuar
optional: opcional
decimal-mark: ""
list-separator: ", "
seconds: "{{ number }} {% if number == 1 %}segundo{% else %}segundos{% endif %}"
minutes: "{{ number }} minutos"
"yes": Sí
"no": "No"

consent-title: Antes de participar
consent-text: |-
  Le invitamos a participar en una investigación sobre cómo las personas forman sus juicios. Leerá
  unas descripciones breves y responderá a preguntas sobre ellas.

  - **La participación es voluntaria.** Puede dejarla en cualquier momento, sin dar explicaciones.
  - **Guardamos sus respuestas** y el tiempo que dedica a cada página. Si llega desde una plataforma
    de reclutamiento, guardamos también su identificador en ella. No guardamos su dirección IP.
  - **Sus respuestas pueden ser leídas por programas informáticos**, incluidos modelos de lenguaje, y
    pueden publicarse sin ningún dato que le identifique. Por favor, no escriba su nombre en ellas.
  - **Puede borrar sus respuestas** con el enlace que hay al pie de cada página.

  Una cookie recuerda en qué punto del estudio se encuentra.
consent-question: ¿Acepta participar?
consent-yes: He leído lo anterior y acepto participar
consent-no: No acepto

screening-title: ¿Puede participar?
demographics-title: Sobre usted
age: ¿Cuántos años tiene?
education: ¿Cuál es el nivel de estudios más alto que ha completado o que está cursando?
education-primary: Educación primaria, o sin estudios
education-secondary: Educación secundaria
education-vocational: Formación profesional o técnica
education-bachelor: Grado o licenciatura
education-master: Máster o maestría
education-doctorate: Doctorado
gender: ¿Cuál es su género?
gender-woman: Mujer
gender-man: Hombre
gender-other: No binario u otro género
gender-unsaid: Prefiero no decirlo

instructions-title: Instrucciones
trial-title: "{% if total > 1 %}Parte {{ number }} de {{ total }}{% else %}Su opinión{% endif %}"
page-number: "Página {{ number }}"
seen-before: Lo que leyó en la página anterior
reasoning: Explique su razonamiento.
hint-choice: ""
hint-multi-choice: Marque todas las que correspondan.
hint-ranking: Asigne un puesto distinto a cada opción. El 1 es el primero.
hint-yes-no: ""
hint-number: Responda con un número.
hint-scale: "De {{ min }} a {{ max }}."
hint-at-least: "Como mínimo {{ min }}."
hint-at-most: "Como máximo {{ max }}."
hint-text: ""

error-title: Revise sus respuestas
error-required: Por favor, responda a esta pregunta.
error-number: "Escriba un número en cifras, por ejemplo 1200 o {{ fraction }}."
error-digits: Escriba solo el número, todo en cifras, sin palabras ni unidades.
error-mark: "Escriba un solo número en cifras, con «{{ mark }}» antes de los decimales, si los hay."
error-percent: "Revise este porcentaje. Si de verdad se refiere al número {{ number }}, escríbalo sin el signo %."
error-two-readings: >-
  {{ entry }} puede leerse de dos maneras. Para el número grande, escriba {{ large }}.
  Para el número pequeño, escriba {{ small }}.
error-whole: Escriba un número entero.
error-low: "Escriba un número igual o mayor que {{ min }}."
error-high: "Escriba un número igual o menor que {{ max }}."
error-ranking: Use cada puesto una sola vez.
error-long: "Acorte el texto a {{ limit }} caracteres."
error-not-saved: No se han podido guardar sus respuestas en este momento. Siguen más abajo. Vuelva a intentarlo dentro de un minuto.

finished-title: Gracias
finished-text: Ha terminado y sus respuestas están guardadas.
debrief-title: Sobre este estudio
debrief-text: |-
  Este estudio examina cómo la manera de presentar algo cambia el juicio que las personas se forman
  de ello. Distintas personas vieron versiones ligeramente distintas. Comparamos las versiones entre
  sí y con las respuestas de modelos de lenguaje. Por favor, no lo comente con nadie que aún pueda
  participar.
code: Su código de finalización
return-prolific: Volver a Prolific
return-sona: Volver a SONA
return-open: Salir del estudio
return-submission: Si su participación sigue abierta en Prolific, devuélvala allí, por favor.
close-page: Puede cerrar esta página.
ended-elsewhere-text: Su participación en este estudio ha terminado. Su código de finalización está en el navegador que utilizó.
finished-elsewhere-text: Ya ha completado este estudio. Gracias.
screened-out-title: Gracias por su interés
screened-out-text: Este estudio busca a otro grupo de personas, por lo que termina aquí para usted.
no-consent-title: Ha decidido no participar
no-consent-text: No hemos guardado nada que le identifique.
reconsider: Volver a leer la información
full-title: No quedan plazas en este estudio
full-text: Ya tenemos todos los participantes que necesitamos. Gracias por su interés.
next-person: Empezar de nuevo para otra persona

unmatched-title: No se ha podido formar un grupo
unmatched-text: No coincidieron suficientes personas al mismo tiempo, así que el estudio termina aquí. Gracias por esperar.
left-title: Ya no está en su grupo
left-text: Ha salido del grupo, se agotó el tiempo de sus turnos, o el equipo de investigación le retiró del grupo. Sus respuestas anteriores están guardadas.
cut-short-title: El estudio ha tenido que terminar antes de tiempo
cut-short-text: No es culpa suya. Las respuestas que ha dado hasta ahora están guardadas. Gracias por su tiempo.

group-intro-title: Antes de unirse a un grupo
group-intro-text: |-
  A continuación estará en un grupo cuyos miembros participan al mismo tiempo. Mantenga esta página
  abierta hasta el final.

  - Es posible que los demás miembros vean lo que usted escriba o elija. Por favor, no escriba su nombre.
  - Cada turno tiene un límite de tiempo, que se indica en su página. Si pierde varios turnos, saldrá del grupo.
group-intro-wait: "Si después de {{ time }} no se ha formado ningún grupo, el estudio termina y usted recibe igualmente un código de finalización."
group-programs-some: Algunos miembros de su grupo pueden ser programas informáticos, como modelos de IA.
group-programs-marked: Esos miembros están señalados como tales.
group-programs-list: "Programas informáticos en su grupo: {{ names }}."
group-programs-see: Lo que escriba puede enviarse a un modelo de IA.
group-join: Unirme a un grupo
group-program: programa informático
lobby-title: Esperando a que se forme un grupo
lobby-needed: "Personas que aún faltan para su grupo: {{ number }}."
lobby-checking: Ya han llegado suficientes personas. Estamos comprobando que siguen aquí.
lobby-limit: "Si no se forma ningún grupo en {{ time }}, el estudio termina y usted recibe igualmente un código de finalización."
lobby-leave: Dejar de esperar y obtener mi código
group-moves-on: Esta página avanza sola. Manténgala abierta.
group-offline: No se puede conectar con el estudio en este momento. Mantenga esta página abierta y continuará sola.
group-turn-title: Su turno
group-wait-title: Esperando a su grupo
group-wait-others: "Respuestas que aún faltan: {{ number }}."
group-wait-next: Se está preparando el siguiente turno.
group-brief: La información que ha recibido
group-talk: Hasta ahora
group-you: Usted
group-private: No se muestra a los demás
group-no-answer: No respondió a tiempo.
group-erased: Esta respuesta se ha borrado.
group-missed: Se agotó el tiempo de su último turno. Si sigue perdiendo turnos, saldrá del grupo.
group-gone: "{{ name }} ha salido del grupo."
group-replaced: "{{ name }} ha salido del grupo. Ahora un programa informático ocupa su lugar."
group-time: "Tiempo restante: {{ time }}"
group-send: Enviar
group-amount: "Si elige «{{ action }}»: la cantidad"
group-message: Su mensaje
group-leave: Salir del grupo
group-leave-text: No podrá volver al grupo. Se conservan las respuestas que ha dado hasta ahora, y recibirá un código de finalización.
group-leave-confirm: Sí, salir del grupo
group-elsewhere-title: Está participando en otro navegador
group-elsewhere-text: Continúe en el navegador en el que empezó.
group-last-part: Así terminó la parte anterior
group-last-heard: Cómo terminó
group-earned: "Su ganancia en el grupo: {{ amount }}"
group-debrief-people: Todos los demás miembros de su grupo eran personas que participaron igual que usted.
group-debrief-models: "Estos miembros de su grupo eran modelos de IA, no personas: {{ names }}."
group-debrief-scripted: "Estos miembros de su grupo no eran personas y dieron respuestas escritas por el equipo de investigación: {{ names }}."
group-debrief-chance: "Estos miembros de su grupo no eran personas y respondieron al azar: {{ names }}."
group-debrief-stand-in: "Estos miembros salieron del grupo, y después un programa informático respondió en su nombre: {{ names }}."

lottery-title: Sorteo
lottery-text: |-
  Si desea entrar en el sorteo, indique cómo podemos contactarle. Este dato se guarda aparte de sus
  respuestas y solo se usa para el sorteo.
lottery-contact: Correo electrónico o número de teléfono
lottery-enter: Entrar en el sorteo
error-contact: Indique un correo electrónico o un número de teléfono. Si no desea entrar en el sorteo, no tiene que hacer nada.
lottery-entered: Ya participa en el sorteo.

withdraw: Retirarme y borrar mis respuestas
withdraw-title: Retirarse del estudio
withdraw-text: Esto borra todas sus respuestas de forma definitiva y pone fin a su participación en el estudio.
withdraw-confirm: Sí, borrar mis respuestas
withdraw-cancel: No, volver
withdraw-elsewhere-text: |-
  Para proteger sus respuestas, solo pueden borrarse desde el navegador en el que empezó. Use ese
  navegador o pida al equipo de investigación que las borre.
withdrawn-title: Sus respuestas se han borrado
withdrawn-text: Su participación en el estudio ha terminado.

bad-link-title: Este enlace está incompleto
bad-link-text: |-
  Al enlace le falta su identificador de participante. Vuelva al sitio donde encontró este estudio y
  ábralo desde allí. Si eso no funciona, avise al equipo de investigación.
expired-title: No hemos podido reconocerle
expired-text: |-
  El estudio necesita una cookie para recordar en qué punto se encuentra. Permita las cookies de este
  sitio y vuelva a abrir el enlace del estudio.
waiting-title: Un momento
waiting-text: Se está preparando la siguiente página, que aparecerá sola. Sus respuestas están guardadas.
waiting-limit: "Si tarda más de {{ time }}, el estudio termina y usted recibe igualmente un código de finalización."
busy-title: Espere un momento
busy-text: Ha habido demasiadas solicitudes. Vuelva a intentarlo dentro de unos minutos.
too-large-title: El texto es demasiado largo
too-large-text: Vuelva atrás y acorte sus respuestas.
not-found-title: Esta página no existe
not-found-text: Por favor, vuelva al estudio.
failed-title: Algo ha salido mal
failed-text: Las páginas que ya había completado están guardadas. Vuelva a intentarlo dentro de unos minutos.
back: Volver al estudio
preview: "Vista previa: nada de lo que introduzca se incluye en los resultados."
