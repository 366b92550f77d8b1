// One army's column of the roster.

import { fill, glyph, h } from "./dom.js";
import { choose, close, sendList, show } from "./sheet.js";

const MOST_PIPS = 4;
let times; // chosen ahead of the button that it counts for

// For the button that has just been tapped.
export function takeTimes() {
  const chosen = times;
  times = undefined;
  return chosen;
}

const badges = (all) => all.map(([words, tone]) => h(`span.badge.${tone}`, words));

function gauge(figures, player) {
  if (!figures) return null;
  const [left, of, marks] = figures;
  const share = (count) => `${(100 * count) / (of || 1)}%`;
  return h(`.gauge.p${player}`, h("", { css: { width: share(left) } }), marks.map((at) => h(".mark", { css: { left: share(at) } })));
}

export function drawArmy(screen, player, redraw) {
  const column = screen.columns[player];

  function button(choice, ...parts) {
    const tap = () => {
      choose(choice, takeTimes());
      redraw();
    };
    return h("button", { tap, disabled: !choice.token && !choice.choices, "aria-label": choice.name }, ...parts);
  }

  function askHowMany() {
    const one = (count) => h("button", { tap: () => ((times = count), close(), redraw()) }, count);
    show("The next tap counts", h(".row.wrap", Array.from({ length: 18 }, (_, n) => one(n + 1))));
  }

  function pips(each) {
    const dots = each.of > MOST_PIPS ? `${each.left}/${each.of}` : "●".repeat(each.left) + "○".repeat(each.of - each.left);
    return button(each, h("span.note", each.label), dots);
  }

  function row(unit) {
    const more = { question: unit.title, choices: unit.more.length ? unit.more : undefined };
    const title = button(more, unit.title, " ", badges(unit.badges));
    title.className = "title grow";
    const buttons = unit.buttons.map((each) => button(each, each.label, " ", glyph(each.player)));
    return h(
      `.unit.${unit.out ? "out" : ""}`,
      h(".row", title, buttons),
      gauge(unit.gauge, player),
      unit.text && h("p.muted", unit.text),
      unit.pips.length > 0 && h(".row.pips", unit.pips.map(pips)),
    );
  }

  const own = player === screen.seat;
  const [counterLabel, ...counter] = column.counter ?? [];
  const multiplier = h(`button.${times > 1 ? "main" : ""}`, { tap: askHowMany, "aria-label": "How many the next tap counts" }, `×${times ?? 1}`);
  fill(
    document.querySelector("#army"),
    h(".row", h("h1.grow", glyph(player), screen.players[player], " ", badges(column.badges)), own && multiplier, h(".total", screen.totals[player])),
    gauge(column.gauge, player),
    column.strength && h(".row", h("b.grow", column.strength), h("span.muted", column.outlook)),
    column.tallyLabel && h("p.heading", column.tallyLabel),
    h(".row.tallies", column.tallies.map((each) => button(each, glyph(each.player), each.label, " ", h("b", each.figure)))),
    counterLabel && h(".row", h("span.grow", counterLabel), counter.map((each) => button(each, each.label))),
    column.rows.map(row),
    column.waiting.length > 0 && h(".row.wrap", h("span.heading", "Waiting"), column.waiting.map((each) => button(each, each.label))),
    own && screen.takesLists && h("button", { tap: sendList }, "Send an army list…"),
    h("p.muted", screen.glance),
  );
}
