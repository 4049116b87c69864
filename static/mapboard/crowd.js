// The boxes already taken on the sheet, in a grid so that asking about a new one is cheap.

import { overlaps } from "./atlas.js";

const CELL = 48;
const GAP = 0.7;

// The boxes that cover a glyph. A slanted one is covered by a chain of small squares.
export function footprint({ w, h }, x, y, slant = 0) {
  const box = (cx, cy, dx, dy) => [cx - dx - GAP, cy - dy - GAP, cx + dx + GAP, cy + dy + GAP];
  if (!slant) return [box(x, y, w / 2, h / 2)];
  const [cos, sin] = [Math.cos((slant * Math.PI) / 180), Math.sin((slant * Math.PI) / 180)];
  const links = Math.ceil(w / 6);
  const [along, across] = [w / links / 2, h / 2];
  const [dx, dy] = [along * Math.abs(cos) + across * Math.abs(sin), along * Math.abs(sin) + across * Math.abs(cos)];
  return Array.from({ length: links }, (_, link) => {
    const offset = (2 * link + 1) * along - w / 2;
    return box(x + offset * cos, y + offset * sin, dx, dy);
  });
}

export class Crowd {
  #cells = new Map();

  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  admits(boxes) {
    const onPlate = (box) => box[0] >= 0 && box[1] >= 0 && box[2] <= this.width && box[3] <= this.height;
    const clashes = (box) => someCell(box, (cell) => this.#cells.get(cell)?.some((taken) => overlaps(taken, box)));
    return boxes.every((box) => onPlate(box) && !clashes(box));
  }

  add(boxes) {
    for (const box of boxes)
      someCell(box, (cell) => void this.#cells.set(cell, [...(this.#cells.get(cell) ?? []), box]));
  }
}

function someCell(box, test) {
  for (let column = Math.floor(box[0] / CELL); column * CELL <= box[2]; column++) {
    for (let line = Math.floor(box[1] / CELL); line * CELL <= box[3]; line++) {
      if (test(column * 65536 + line)) return true;
    }
  }
  return false;
}
