// What each area shows besides its name, in the order in which it may claim space.
//
// Each rank gives an area's marks. A mark is a list of forms from the fullest to the plainest, and the first that
// fits is drawn. A form is tried only once the area has `needs` pixels of room, and may stand on the water beside its
// area, on a leader line, once it has `strays`. So detail appears as the zoom grows.

import * as counters from "./counters.js";

const { row } = counters;
const form = (glyph, needs, strays = needs) => ({ glyph, needs, strays });
const rows = (glyphs, needs, strays) =>
  glyphs.length ? [[4, 2].map((across) => form(row(glyphs, across), needs, strays))] : [];

function forces(held) {
  return held.forces.map((force) => [
    form(counters.tray(force, 4), held.sea ? 62 : 30),
    form(counters.tray(force, 2), held.sea ? 62 : 22),
    form(counters.pile(force, 20), held.sea ? 62 : 18),
    form(counters.pile(force, 13), held.sea ? 0 : 7, held.sea ? 0 : 9),
    form(counters.pip(force), 0),
  ]);
}

function flag({ holder, status }) {
  const draw = holder && { possession: counters.possession, protectorate: counters.protectorate }[status];
  return draw ? [[form(draw(holder), 20), form(draw(holder, 16), 8, 12)]] : [];
}

// These are placed before the names.
export const URGENT = [
  (held) => (held.revolt ? [[form(counters.revolt(), 0)]] : []),
  (held) => rows(held.claimed.map(counters.claim), 0),
];

export const ORDINARY = [
  forces,
  flag,
  (held) => rows(held.involved.map(counters.involvement), 4, 8),
  (held) => rows(held.investments.map(counters.investment), 12, 14),
  (held) => (held.unexplored ? [[form(counters.unexplored(), 14, 18)]] : []),
  (held) => rows(held.works.map(counters.work), 22),
];
