// Keeps the page in step with the laptop, and sends each tap once.
"use strict";
const live = document.getElementById("live");
const cutOff = document.getElementById("cut-off");
const reply = document.getElementById("reply");
const SILENCE = 12000, RETRY = 1500, READING = 8000;
const drawnFrom = new WeakMap(), taps = new Map();
let stream, watchdog, stale;

// A part whose source has not changed is left alone, with whatever was typed into it.
function draw(html) {
  const tops = new Map([...live.children].map((part) => [part, part.getBoundingClientRect().top]));
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const parts = [...fresh.content.children].map((part) => {
    const old = document.getElementById(part.id), source = part.outerHTML;
    if (old && drawnFrom.get(old) === source) return old;
    if (old) carryOver(old, part);
    drawnFrom.set(part, source);
    return part;
  });
  for (const old of [...live.children]) if (!parts.includes(old)) old.remove();
  parts.forEach((part, n) => live.children[n] === part || live.insertBefore(part, live.children[n] ?? null));
  parts.filter((part) => Math.abs(part.getBoundingClientRect().top - tops.get(part)) > 1).forEach(veil);
}

// Start the style sheet's veil again. A new part has it anyway.
function veil(part) {
  part.classList.add("rewound");
  part.getBoundingClientRect();
  part.classList.remove("rewound");
}

function carryOver(old, part) {
  if (old.open) part.open = true;
  const from = old.querySelector("form"), to = part.querySelector("form");
  if (!from || !to) return;
  for (const [name, value] of new FormData(from)) {
    for (const field of to.querySelectorAll(`[name="${CSS.escape(name)}"]:not([type=hidden])`)) {
      if (field.type === "radio") field.checked = field.value === value;
      else field.value = value;
    }
  }
}

function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => { cutOff.hidden = false; connect(); }, delay);
}

// A browser allows few streams to one site, so a hidden page gives its own up.
function connect() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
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
  reply.innerHTML = html;
  reply.className = failed ? "refused" : "";
  clearTimeout(stale);
  if (!failed) stale = setTimeout(() => reply.replaceChildren(), READING);
}

// The same answer keeps its key until it is known to be stored, so a retry records nothing new.
async function send(event) {
  const form = event.target;
  if (!form.matches("[action='/tap']")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  body.set("button", (event.submitter ?? form.querySelector("button")).value);
  const asked = body.get("asked"), last = taps.get(asked);
  const answer = JSON.stringify([...body].filter(([name]) => name !== "stamp"));
  if (last?.busy) return;
  const key = last?.answer === answer ? last.key : crypto.getRandomValues(new Uint32Array(3)).join("-");
  const tap = { answer, key, busy: true };
  taps.set(asked, tap);
  body.set("key", key);
  try {
    const response = await fetch("/tap", { method: "POST", body, signal: AbortSignal.timeout(8000) });
    const text = await response.text();
    if (response.ok || response.status === 422) show(text, !response.ok);
    else { show("", true); reply.textContent = text; }
    if (response.ok) {
      form.reset();
      veil(form.parentNode);
      taps.delete(asked);
      return;
    }
  } catch {
    show("<p>The laptop did not answer, so this may not be recorded. Tap again: it cannot go in twice.</p>", true);
  }
  tap.busy = false;
}

for (const part of live.children) drawnFrom.set(part, part.outerHTML);
document.addEventListener("submit", send);
document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", connect);
addEventListener("online", connect);
addEventListener("offline", () => { cutOff.hidden = false; });
