// What slides up over the page: questions, forms, and messages that need an answer.

import { fill, glyph, h } from "./dom.js";
import { ask, upload } from "./link.js";

const sheet = document.querySelector("#sheet");
const lastLine = document.querySelector("#last");
const SAID_MS = 6000;
const SHORT_LIST = 4;
let saidUntil = 0;
let lastEntry = "";

export const close = () => sheet.close();
export const isOpen = () => sheet.open;
export const whenClosed = (then) => sheet.addEventListener("close", then);
const cancel = (words = "Cancel") => h("button", { tap: close }, words);

export function show(title, ...parts) {
  fill(sheet, h("h1", title), ...parts);
  if (!sheet.open) sheet.showModal();
}

export const tell = (title, ...parts) => show(title, ...parts, cancel("OK"));

export function confirm(title, words, verb, then) {
  show(title, h("p", words), h(".row", cancel(), h("button.main", { tap: () => (close(), then()) }, verb)));
}

export function showLast(words = lastEntry) {
  lastEntry = words;
  if (Date.now() < saidUntil) return;
  lastLine.className = "";
  lastLine.textContent = words && `Last: ${words}`;
}

export function say(words) {
  saidUntil = Date.now() + SAID_MS;
  Object.assign(lastLine, { className: "problem", textContent: words });
  setTimeout(showLast, SAID_MS + 50);
}

// Sends a tap, and deals with whatever comes back. True if it was done.
export async function send(tap) {
  saidUntil = 0;
  const reply = await ask("tap", tap);
  if (reply.form) form({ ...tap, began: structuredClone(reply.form.answers) }, reply.form);
  if (reply.choice) choose(reply.choice);
  if (reply.problem) say(reply.problem);
  if (reply.objection) confirm("Are you sure?", reply.objection, "Do it anyway", () => send({ ...tap, anyway: true }));
  if (reply.done) showLast();
  return reply.done;
}

export function choose(choice, times) {
  if (!choice.choices) return send({ token: choice.token, times: choice.times ? times : undefined });
  const answer = (each) => h("button", { tap: () => (close(), choose(each, times)) }, glyph(each.player), each.label);
  show(choice.question, choice.choices.map(answer), cancel());
}

function form(tap, shown) {
  const answers = shown.answers;
  let asked = 0;
  let problem = "";
  let busy = false;
  let objected = false;
  let changing; // the key of a long list that has been opened again

  async function set(key, value) {
    answers[key] = value;
    [problem, objected, changing] = ["", false, undefined];
    draw();
    const mine = ++asked;
    const reply = await ask("tap", { ...tap, answers });
    if (mine !== asked || !sheet.open || sheet.filling !== tap) return;
    shown = reply.form ?? shown;
    problem = reply.problem ?? "";
    draw();
  }

  async function submit(anyway) {
    if (busy) return;
    busy = true;
    const reply = await ask("tap", { ...tap, answers, confirm: true, anyway });
    busy = false;
    problem = reply.problem ?? reply.objection ?? "";
    objected = Boolean(reply.objection);
    if (reply.done) return close();
    draw();
    [...sheet.querySelectorAll(".question")].find((each) => problem.startsWith(each.ariaLabel))?.scrollIntoView();
  }

  function input({ key, label, takes, options, hint, signed, suggested }) {
    const answer = key in answers ? answers[key] : (suggested ?? undefined);
    const toggle = (on, words, player, value) =>
      h(`button.${on ? "on" : ""}`, { tap: () => set(key, value), "aria-pressed": String(on) }, on && "✓ ", glyph(player), words);
    if (takes === "TICK") return toggle(Boolean(answer), label, null, !answer);
    const chosen = answer ?? [];
    const buttons = options.map(([words, value, player]) =>
      takes === "ONE"
        ? toggle(answer === value, words, player, value)
        : toggle(chosen.includes(value), words, player, chosen.includes(value) ? chosen.filter((v) => v !== value) : [...chosen, value]),
    );
    const picked = takes === "ONE" && options.length > SHORT_LIST && key !== changing && options.findIndex(([, value]) => value === answer);
    if (picked !== false && picked >= 0) buttons.splice(0, Infinity, buttons[picked], h("button", { tap: () => ((changing = key), draw()) }, "Change…"));
    const inputmode = takes === "WORDS" || takes === "PARAGRAPHS" || signed ? "text" : "decimal";
    const field = { name: key, value: answer ?? "", placeholder: hint, inputmode, "aria-label": label, edit: (e) => set(key, e.value) };
    const typed = takes !== "ONE" && takes !== "SOME";
    return h(".question", { role: "group", "aria-label": label }, h("p.muted", label), typed ? h("input", field) : h(".row.wrap", buttons));
  }

  // Nothing is entered before its last question has been on the screen.
  const moreBelow = () => !problem && sheet.scrollHeight - sheet.scrollTop - sheet.clientHeight > 8;
  const verb = () => (objected ? "Do it anyway" : moreBelow() ? "More ↓" : "OK");
  const label = () => sheet.filling === tap && sheet.querySelector(".ends .main")?.replaceChildren(verb());

  function draw() {
    const onward = () => (moreBelow() ? (sheet.scrollBy(0, sheet.clientHeight * 0.6), label()) : submit(objected));
    const ends = h(".ends", h("p.note", shown.note), h("p.problem", problem), h(".row", cancel(), h("button.main", { tap: onward }, "OK")));
    show(shown.title, shown.questions.map(input), ends);
    sheet.onscroll = label;
    label();
  }

  fill(sheet);
  sheet.filling = tap;
  draw();
}

export function sendList() {
  async function post(file) {
    const reply = await upload("list", file);
    if (reply.problem) sheet.querySelector(".problem").textContent = reply.problem;
    else tell(reply.say ?? "Sent.");
  }
  const file = h("input", { type: "file", hidden: true, edit: (chosen) => post(chosen.files[0]) });
  const text = h("textarea", { rows: 7, placeholder: "Paste it here", "aria-label": "Army list" });
  const okay = h("button.main", { tap: () => post(new Blob([text.value])) }, "Send");
  fill(sheet);
  show("Send an army list", text, h("p.problem"), h(".row", cancel(), h("label.button", "A file…", file), okay));
}
