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

// These are placed first after the names.
export function forces(held) {
  return held.forces.map((force) => [
    form(counters.tray(force, 4), 30),
    form(counters.tray(force, 2), 30),
    form(counters.pile(force, 21), 28),
    form(counters.pile(force, 13), 7, 12),
    form(counters.pip(force), 0),
  ]);
}

function flag({ holder, status }) {
  const draw = holder && { possession: counters.possession, protectorate: counters.protectorate }[status];
  return draw ? [[form(draw(holder), 26), form(draw(holder, 15), 9, 13)]] : [];
}

// These are placed before the names.
export const URGENT = [
  (held) => (held.revolt ? [[form(counters.revolt(), 0)]] : []),
  (held) => rows(held.claimed.map(counters.claim), 0),
];

export const ORDINARY = [
  flag,
  (held) => rows(held.involved.map(counters.involvement), 4, 7),
  (held) => rows(held.investments.map(counters.investment), 14, 16),
  (held) => (held.unexplored ? [[form(counters.unexplored(), 18, 22)]] : []),
  (held) => rows(held.works.map(counters.work), 27),
];
