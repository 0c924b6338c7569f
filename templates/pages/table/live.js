// Keeps the page in step with the laptop, and sends each tap once. Written for old browsers.
"use strict";
const live = document.getElementById("live"), cutOff = document.getElementById("cut-off");
const reply = document.getElementById("reply"), buzz = document.getElementById("buzz");
const SILENCE = 12000, RETRY = 1500, READING = 5000, title = document.title;
const drawnFrom = new WeakMap(), taps = new Map();
const all = (selector, within) => Array.from((within || live).querySelectorAll(selector));
let stream, watchdog, stale, pressed, audio, wasDue = true;

// What was tapped in and not sent outlasts a reload. A private window may refuse to keep it.
let saved = {};
try { saved = JSON.parse(localStorage.getItem(live.dataset.table)) || {}; } catch (refused) {}
function save() {
  try { localStorage.setItem(live.dataset.table, JSON.stringify(saved)); } catch (refused) {}
}
const isTick = (field) => field.type === "radio" || field.type === "checkbox";
const fieldsOf = (part) => all("[name^=field-]", part);
const labelOf = (field) => field.closest("fieldset, label").firstChild.textContent + field.name;

function remember(part) {
  const typed = fieldsOf(part).filter((it) => (isTick(it) ? it.checked : it.value));
  saved[part.id] = typed.map((it) => [labelOf(it), it.value]);
  save();
}

function restore(part) {
  for (const field of fieldsOf(part)) {
    for (const [label, value] of saved[part.id] || []) {
      if (label !== labelOf(field)) continue;
      if (isTick(field)) field.checked = field.value === value;
      else field.value = value;
      part.open = true;
    }
  }
}

// A part whose source has not changed is left alone.
function draw(html) {
  const before = Array.from(live.children), fresh = document.createElement("template");
  const tops = new Map(before.map((part) => [part, part.getBoundingClientRect().top]));
  fresh.innerHTML = html;
  const parts = Array.from(fresh.content.children, (part) => {
    const old = before.find((it) => it.id === part.id), source = part.outerHTML;
    if (old && drawnFrom.get(old) === source) return old;
    drawnFrom.set(part, source);
    if (old && old.open) part.open = true;
    restore(part);
    return part;
  });
  before.filter((old) => !parts.includes(old)).forEach((old) => old.remove());
  parts.forEach((part, n) => live.children[n] === part || live.insertBefore(part, live.children[n] || null));
  parts.filter((part) => Math.abs(part.getBoundingClientRect().top - tops.get(part)) > 1).forEach(veil);
  announce();
  fit();
}

// Start the style sheet's veil again. A new part has it anyway.
function veil(part) {
  part.classList.add("rewound");
  part.getBoundingClientRect();
  part.classList.remove("rewound");
}

function announce() {
  const isDue = all("[data-due]").length > 0;
  document.title = isDue ? "Your move! " + title : title;
  if (isDue && !wasDue && buzz && buzz.checked) {
    if (navigator.vibrate) navigator.vibrate(200);
    if (audio) {
      const tone = audio.createOscillator();
      tone.connect(audio.destination);
      tone.start();
      tone.stop(audio.currentTime + 0.15);
    }
  }
  wasDue = isDue;
}

// Nobody scrolls a television.
function fit() {
  if (!("fits" in live.dataset)) return;
  const root = document.documentElement;
  const spills = () => root.scrollHeight > innerHeight || root.scrollWidth > innerWidth
    || all("section").some((it) => it.scrollWidth > it.clientWidth + 1);
  for (let size = 4.2; size > 0.5; size *= 0.96) {
    root.style.fontSize = size + "vmin";
    if (!spills()) return;
  }
}

function request(method, path, body, answered) {
  const call = new XMLHttpRequest();
  call.open(method, path);
  call.timeout = 8000;
  call.onloadend = () => answered(call.status, call.responseText);
  call.send(body);
}

function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => { cutOff.hidden = document.hidden; connect(); }, delay);
}

// A browser allows few streams to one site, so a hidden phone gives its own up and asks instead.
function connect() {
  if (stream) stream.close();
  clearTimeout(watchdog);
  if (!live.dataset.events) return;
  if (document.hidden) {
    if (reply) request("GET", "/live", null, (status, html) => status === 200 && document.hidden && draw(html));
    return reconnectIn(2 * RETRY);
  }
  const heard = () => { cutOff.hidden = true; reconnectIn(SILENCE); };
  stream = new EventSource(live.dataset.events);
  stream.onmessage = (event) => { heard(); draw(event.data); };
  stream.addEventListener("beat", heard);
  stream.addEventListener("gone", () => location.reload());
  stream.onerror = () => { stream.close(); cutOff.hidden = false; reconnectIn(RETRY); };
  reconnectIn(SILENCE);
}

// A refusal stays until the next tap.
function show(html, failed) {
  reply.innerHTML = html.trim();
  reply.className = failed ? "refused" : "";
  clearTimeout(stale);
  if (!failed) stale = setTimeout(() => { reply.innerHTML = ""; }, READING);
}

// A tap is sent again, under the same key, until the laptop says what came of it.
function send(event) {
  const form = event.target, id = form.parentNode.id;
  event.preventDefault();
  if (taps.has(id)) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("button", (form.contains(pressed) ? pressed : form.querySelector("button")).value);
  body.set("key", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  const answered = (status, text) => {
    if (!status) {
      show("<p>The laptop has not answered yet. Trying again…</p>", true);
      return setTimeout(request, RETRY, "POST", "/tap", body, answered);
    }
    taps.delete(id);
    const isTaken = status === 200 || status === 202;
    show(isTaken || status === 422 ? text : "", !isTaken);
    if (isTaken) {
      // Dice that raised a question are kept until it is answered, as a restart would drop it.
      if (status === 200) delete saved[saved.asked];
      if (status === 202 && form.querySelector("[type=radio]")) saved.asked = id;
      else delete saved[id];
      save();
      const part = document.getElementById(id);
      // The next move, and what came of this one, are at the top.
      scrollTo(0, 0);
      if (part) { part.querySelector("form").reset(); part.open = false; veil(part); }
    } else if (status !== 422) reply.textContent = text;
  };
  taps.set(id, body);
  request("POST", "/tap", body, answered);
}

function clicked(event) {
  pressed = event.target.closest("button");
  // A page may make a sound only after a touch.
  if (buzz && buzz.checked) audio = audio || new (window.AudioContext || window.webkitAudioContext)();
  if (pressed && "copy" in pressed.dataset) {
    const text = live.querySelector("textarea");
    text.select();
    text.setSelectionRange(0, text.value.length);
    pressed.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
  }
}

for (const part of live.children) { drawnFrom.set(part, part.outerHTML); restore(part); }
if (buzz) {
  buzz.checked = Boolean(saved.buzz);
  for (const id of Object.keys(saved)) if (!document.getElementById(id)) delete saved[id];
  buzz.addEventListener("change", () => { saved.buzz = buzz.checked; save(); });
}
announce();
fit();
live.addEventListener("input", (event) => remember(event.target.closest(".control")));
document.addEventListener("click", clicked);
document.addEventListener("submit", send);
document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", connect);
addEventListener("online", connect);
addEventListener("offline", () => { cutOff.hidden = false; });
addEventListener("resize", fit);
window.isLive = true;
