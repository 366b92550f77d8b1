// A dispute on a photograph: take it, tap two bases, and show the ruling to everybody.

import { fill, h } from "./dom.js";
import { ask, upload } from "./link.js";
import { View } from "./view.js";

const section = document.querySelector("#photo");
const field = (name) => section.querySelector(`[name=${name}]`);
const view = new View(section.querySelector("canvas"), paint, tapped);
const image = new Image();
image.onload = () => view.draw();

let photo = null;
let clicks = [];
let told = {};

export function drawPhoto(screen) {
  if (screen.photo?.id !== photo?.id) [clicks, told] = [[], {}];
  photo = screen.photo;
  field("range").placeholder = screen.range;
  // Fetched only once it is looked at: it is large.
  if (photo && !section.hidden && !image.src.endsWith(`/${photo.id}`)) image.src = `photo/${photo.id}`;
  draw();
}

function draw() {
  const hint = photo ? [`${photo.title}. Tap a base.`, ...photo.advice] : ["Lay six tags round the dispute, and photograph it from above."];
  const rule = told.line && h("button.main", { tap: keep }, "Rule on it");
  fill(section.querySelector(".told"), h(".grow", (told.words ?? (told.problem ? [told.problem] : hint)).map((line) => h("p", line))), rule);
  view.frame(photo?.covers ?? [0, 0, 1, 1]);
}

const snap = (confirm) => ask("snap", { photo: photo.id, clicks, range: field("range").value || field("range").placeholder, confirm });
const settings = () => ({ base: field("base").value, height: Math.max(0, Math.min(1000, parseInt(field("height").value) || 0)) });

async function look() {
  told = await snap(false);
  draw();
}

async function tapped(at) {
  if (!photo) return;
  clicks = [...(clicks.length < 2 ? clicks : []), { at, ...settings() }];
  await look();
  if (told.problem) clicks.pop();
}

async function keep() {
  told = { ...told, line: null };
  draw();
  const reply = await snap(true);
  [clicks, told] = [[], reply.done ? {} : reply];
  draw();
}

// The last tap is looked at again with what is typed.
for (const name of ["base", "height", "range"]) {
  field(name).onchange = () => {
    if (!clicks.length) return;
    Object.assign(clicks.at(-1), settings());
    look();
  };
}

field("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  told = { words: ["Sending and straightening…"] };
  draw();
  told = await upload("photo", file);
  target.value = "";
  draw();
};

function paint(brush) {
  if (!photo || !image.complete || !image.naturalWidth || !image.src.endsWith(`/${photo.id}`)) return;
  const [left, top, right, bottom] = photo.covers;
  brush.pen.drawImage(image, left, top, right - left, bottom - top);
  for (const { sure, points } of told.outlines ?? []) brush.path(points, null, sure ? "#7fe3a0" : "#fff200", 2, !sure);
  if (told.line) brush.path(told.line, null, "#eef0ea", 2);
}
