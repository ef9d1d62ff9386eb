"use strict";
// The page's one script: it opens what a link leads to, and searches and filters the replies.

const MOST_HITS_LISTED = 50;
const EXCERPTS_OF_A_CARD = 3;
const CHARACTERS_AROUND_A_HIT = 60;
const PAUSE_IN_TYPING_MS = 150;
// A hit in a reply is shown before one in a prompt, and that before one in a label.
const SEARCHED = [":not(.prompt) > .text", ".prompt > .text", "b, small"];

const byId = (id) => document.getElementById(id);
const controls = ["search", "of-study", "of-respondent", "of-kind"].map(byId);
const [searchBox, studyChoice, respondentChoice, kindChoice] = controls;
let cards;

function reveal(element) {
  for (let around = element; around; around = around.parentElement) {
    if (around.localName === "details") around.open = true;
  }
}

function showTarget() {
  const target = byId(location.hash.slice(1));
  if (!target) return;
  if (searchBox && target.closest("#transcripts [hidden]")) {
    for (const control of controls) control.value = "";
    update();
  }
  reveal(target);
  target.scrollIntoView();
}

// Reading every card's text takes a moment, so it waits for the first search.
function allCards() {
  cards ??= [...document.querySelectorAll(".transcript")].map((element) => {
    const respondent = element.closest(".replies-of-respondent");
    const study = respondent.closest(".replies-of-study");
    const parts = SEARCHED.flatMap((selector) => [...element.querySelectorAll(selector)]);
    const title = element.querySelector("b").textContent;
    const name = respondent.querySelector("b").textContent;
    const place = `${study.querySelector("h3").textContent} · ${name} · ${title}`;
    const texts = parts.map((part) => part.textContent);
    return { element, respondent, study, name, place, parts, texts };
  });
  return cards;
}

// A pattern for each word and each quoted phrase. A quote that is still open runs to the end.
function patternsOf(query) {
  const terms = [...query.matchAll(/["“”„]([^"“”„]*)["“”„]?|[^\s"“”„]+/g)];
  return terms
    .map((term) => (term[1] ?? term[0]).trim())
    .filter(Boolean)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .map((term) => term.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]"));
}

function passesFilters(card) {
  if (studyChoice.value && card.study.id !== studyChoice.value) return false;
  if (respondentChoice.value && card.name !== respondentChoice.value) return false;
  return !kindChoice.value || kindChoice.value in card.element.dataset;
}

function hitsIn(card, term) {
  return card.texts.flatMap((text, at) =>
    [...text.matchAll(new RegExp(term, "giu"))].map((match) => {
      return { part: card.parts[at], text, start: match.index, end: match.index + match[0].length };
    }),
  );
}

function newElement(name, ...children) {
  const element = document.createElement(name);
  element.append(...children); // a string is added as text, and never as HTML
  return element;
}

function excerptOf({ text, start, end }) {
  const from = Math.max(0, start - CHARACTERS_AROUND_A_HIT);
  const to = end + CHARACTERS_AROUND_A_HIT;
  const before = (from > 0 ? "…" : "") + text.slice(from, start);
  const after = text.slice(end, to) + (to < text.length ? "…" : "");
  const excerpt = newElement("p", before, newElement("mark", text.slice(start, end)), after);
  excerpt.dir = "auto";
  return excerpt;
}

// A hit can run over several text nodes, as when a part of it is underlined.
function rangeOf({ part, start, end }) {
  const range = new Range();
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  let passed = 0;
  while (passed < end && walker.nextNode()) {
    const node = walker.currentNode;
    if (passed <= start) range.setStart(node, Math.min(start - passed, node.length));
    range.setEnd(node, Math.min(end - passed, node.length));
    passed += node.length;
  }
  return range;
}

function goTo(card, hits) {
  const ranges = hits.map(rangeOf);
  for (const range of ranges) reveal(range.startContainer.parentElement);
  CSS.highlights?.set("hit", new Highlight(...ranges));
  card.element.querySelector("summary").focus({ preventScroll: true });
  ranges[0].startContainer.parentElement.scrollIntoView({ block: "center" });
}

function listEntryOf(card, terms) {
  const hitsByTerm = terms.map((term) => hitsIn(card, term));
  const hits = hitsByTerm.flat();
  const link = newElement("a", card.place);
  link.href = `#${card.respondent.id}`;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(card, hits);
  });
  const excerpts = hitsByTerm.slice(0, EXCERPTS_OF_A_CARD).map(([first]) => excerptOf(first));
  return newElement("li", link, ` (${counted(hits.length, "hit")})`, ...excerpts);
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function showOnly(matches, { opened }) {
  const shown = new Set(matches.flatMap((card) => [card.element, card.respondent, card.study]));
  for (const card of allCards()) {
    for (const element of [card.element, card.respondent, card.study]) {
      element.hidden = !shown.has(element);
    }
    if (opened && shown.has(card.respondent)) card.respondent.open = true;
  }
}

function update() {
  const terms = patternsOf(searchBox.value).map((pattern) => new RegExp(pattern, "iu"));
  const hasEveryTerm = (card) => terms.every((term) => card.texts.some((text) => term.test(text)));
  const matches = allCards().filter((card) => passesFilters(card) && hasEveryTerm(card));
  showOnly(matches, { opened: Boolean(kindChoice.value || respondentChoice.value) });

  let count = `${matches.length.toLocaleString("en")} of ${counted(cards.length, "transcript")}`;
  let entries = [];
  if (terms.length > 0) {
    entries = matches.slice(0, MOST_HITS_LISTED).map((card) => listEntryOf(card, terms));
    count = `Found in ${count}`;
  }
  count += " on this page.";
  if (entries.length > 0 && entries.length < matches.length) {
    count += ` The first ${entries.length} are listed, and all are below.`;
  }
  byId("count").textContent = controls.some((control) => control.value) ? count : "";
  byId("hits").replaceChildren(...entries);
  byId("hits").hidden = entries.length === 0;
  CSS.highlights?.delete("hit");
}

if (searchBox) {
  let timer;
  byId("finder").hidden = false;
  searchBox.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_IN_TYPING_MS);
  });
  for (const choice of [studyChoice, respondentChoice, kindChoice]) {
    choice.addEventListener("change", update);
  }
}
addEventListener("hashchange", showTarget);
// Following a link to the address that the page already has changes no hash.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.hash && link.hash === location.hash && !event.defaultPrevented) showTarget();
});
showTarget();
