// An overlay, read into what stands in each area, with every default filled in.

import { solid } from "./colours.js";

// Strongest first: a pile of mixed forces shows the first of these that it holds.
export const FORCES = {
  dreadnought: "Dreadnought fleet",
  warship: "Warship fleet",
  army: "Continental army",
  cruiser: "Cruiser squadron",
  expedition: "Expeditionary force",
  submarine: "Submarine fleet",
};
export const WORKS = { shipyard: "Shipyard", coaling_station: "Coaling station", railway: "Railway" };

function grouped(items, field) {
  const groups = new Map();
  for (const item of items) groups.set(item[field], [...(groups.get(item[field]) ?? []), item]);
  return groups;
}

const counted = (counts) => Object.entries(counts ?? {}).filter(([, count]) => count > 0);

export class Position {
  #overlay;
  #pieces;
  #areas = new Map();

  constructor(overlay) {
    this.#overlay = overlay ?? {};
    this.#pieces = grouped(this.#overlay.pieces ?? [], "at");
  }

  get powers() {
    return Object.keys(this.#overlay.powers ?? {}).map((key) => this.power(key));
  }

  power(key) {
    const { name, colour, flag } = this.#overlay.powers?.[key] ?? {};
    return { key, name: String(name ?? key), colour: solid(colour), flag };
  }

  stateOf(passage) {
    return this.#overlay.passages?.[passage.key] ?? (passage.open === false ? "unbuilt" : "open");
  }

  of(key) {
    if (!this.#areas.has(key)) this.#areas.set(key, this.#read(key));
    return this.#areas.get(key);
  }

  #read(key) {
    const area = this.#overlay.areas?.[key] ?? {};
    return {
      holder: area.holder ? this.power(area.holder) : null,
      status: area.status ?? (area.holder ? "possession" : "independent"),
      involved: (area.involved ?? []).map((power) => this.power(power)),
      claimed: (area.claimed ?? []).map((power) => this.power(power)),
      investments: counted(area.investments).map(([power, count]) => ({ power: this.power(power), count })),
      works: counted(area.works).map(([kind, count]) => ({ kind, count })),
      unexplored: Boolean(area.unexplored),
      revolt: Boolean(area.revolt),
      forces: [...grouped(this.#pieces.get(key) ?? [], "power")].map(([power, pieces]) => ({
        power: this.power(power),
        stacks: stacksOf(pieces),
      })),
    };
  }
}

function stacksOf(pieces) {
  const order = Object.keys(FORCES);
  return [...grouped(pieces, "kind")]
    .map(([kind, alike]) => ({ kind, pieces: alike }))
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}
