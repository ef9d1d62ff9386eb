// Keeps a live group's page up to date. Without scripts, the page loads itself again instead.
"use strict";

const WAITING_MILLISECONDS = 1500;
const ANSWERING_MILLISECONDS = 5000;
const PATIENCE_MILLISECONDS = 8000;
const LAST_SECONDS = 20;

const page = document.currentScript.dataset;
const form = document.querySelector("main input[name=page]")?.form;
const clock = document.getElementById("clock");
const statusLine = document.getElementById("status");
const offlineNotice = document.getElementById("offline");
let deadline = Date.now() + 1000 * Number(page.seconds);
let isLeaving = false;
let wantsToSend = false;

function secondsLeft() {
  return Math.max(0, Math.floor((deadline - Date.now()) / 1000));
}

function showTime() {
  const seconds = secondsLeft();
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("soon", seconds <= LAST_SECONDS);
}

// What the server says of this page, or null if it cannot be reached.
async function fetchNews() {
  let news = null;
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MILLISECONDS);
    const response = await fetch(page.pulse, { credentials: "omit", signal });
    if (response.ok) news = await response.json();
  } catch {
    // The notice says so, and the next call tries again.
  }
  offlineNotice.hidden = news !== null;
  offlineNotice.textContent = offlineNotice.hidden ? "" : offlineNotice.dataset.text;
  return news;
}

async function keepUp() {
  const news = await fetchNews();
  if (news) sendIfWanted();
  if (news?.stamp && !isLeaving) {
    if (news.stamp !== page.stamp) {
      isLeaving = true;
      location.replace(page.home);
    }
    if (typeof news.seconds === "number") deadline = Date.now() + 1000 * news.seconds;
    if (statusLine && news.status && statusLine.textContent !== news.status) {
      statusLine.textContent = news.status;
    }
  }
  setTimeout(keepUp, pause(news));
}

function sendIfWanted() {
  if (wantsToSend && !isLeaving) {
    isLeaving = true;
    form.submit();
  }
}

function pause(news) {
  const hasTime = form && news && secondsLeft() * 1000 > ANSWERING_MILLISECONDS;
  return hasTime ? ANSWERING_MILLISECONDS : WAITING_MILLISECONDS;
}

// A form that is sent to a server which is down would be lost, so the server is asked first.
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  wantsToSend = true;
  if (await fetchNews()) sendIfWanted();
});
// Someone who goes on typing during an outage must press the button again.
form?.addEventListener("input", () => (wantsToSend = false));

if (clock) setInterval(showTime, 500);
setTimeout(keepUp, pause({}));
