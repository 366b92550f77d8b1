// The board: tap two things to measure, or tap what the card asks for.

import { COLOURS, fill, h } from "./dom.js";
import { ask } from "./link.js";
import { send } from "./sheet.js";
import { View } from "./view.js";

const GROUNDS = { open: "#56623d", difficult: "#244029", impassable: "#5f5b55" };
const [GOLD, LEGAL, TEXT] = ["#f2cf68", "#7fe3a0", "#eef0ea"];
const FINGER = 14; // pixels
const section = document.querySelector("#board");
const view = new View(section.querySelector("canvas"), paint, tapped);

let board, token;
let first = null; // end of the ruler
let told = {};

export function drawBoard(news = board, aim = token) {
  if (aim !== token) [first, told] = [null, {}];
  [board, token] = [news, aim];
  if (!board) return;
  const hint = token ? (board.lit.length ? "Tap a green edge." : "Tap your choice.") : first ? "Tap the other." : "Tap two things to measure.";
  const words = told.words ?? [told.problem ?? hint];
  const at = told.point;
  const confirm = at && h("button.main", { tap: () => send({ token: aim, at, confirm: true }) }, "Confirm");
  fill(section.querySelector(".told"), h(".grow", words.map((line) => h("p", line))), confirm);
  view.frame([0, 0, ...board.size]);
}

async function tapped(at) {
  const asked = token;
  let reply = {};
  if (token) reply = await ask("tap", { token, at });
  else if (first) reply = await ask("measure", { ends: [first, at], reach: Math.min(5, FINGER / view.scale) });
  if (asked !== token) return;
  [first, told] = [token || first ? null : at, reply];
  drawBoard();
}

function paint(brush) {
  if (!board) return;
  const [width, depth] = board.size;
  const out = 10 * brush.pixel;
  brush.box([0, 0, width, depth], "#33483a", "#3d3029", 3);
  [[width / 2, -out], [width + out, depth / 2], [width / 2, depth + out], [-out, depth / 2]].forEach((at, edge) =>
    brush.text(at, board.compass[edge], TEXT, 12),
  );
  board.sectors.forEach(([box, owner], index) => {
    brush.box(box, owner === null ? null : `${COLOURS[owner]}40`, `${TEXT}60`);
    brush.text([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], `${index + 1} ${"▲■◆"[owner] ?? ""}`.trim(), `${TEXT}a0`, 16);
  });
  for (const [ground, corners] of board.terrain) brush.path(corners, GROUNDS[ground], `${TEXT}50`, 1, ground === "difficult");
  for (const [centre, radius, range] of board.markers) {
    if (range) brush.circle(centre, range, `${GOLD}22`, GOLD);
    brush.circle(centre, Math.max(radius, 3 * brush.pixel), GOLD);
  }
  for (const model of board.models) {
    brush.base(model, COLOURS[model[6]], "#181b1d", 0.5);
    if (model[3] / brush.pixel > 14) brush.text(model.slice(0, 2), "▲■◆"[model[6]], "#181b1d", 9);
  }
  for (const ends of board.lit) brush.path(ends, null, LEGAL, 5);
  for (const base of told.bases ?? []) brush.base(base, `${TEXT}60`, TEXT);
  if (told.line) brush.path(told.line, null, TEXT, 2);
  for (const at of [first, told.point].filter(Boolean)) brush.circle(at, 6 * brush.pixel, TEXT, "#181b1d");
}
