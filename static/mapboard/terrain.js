// The engraved plate: frame, sea, shaded coasts, tinted land, rivers and borders. All in plate units.

import { overlaps } from "./atlas.js";
import { washOf } from "./colours.js";
import { set, svg } from "./svg.js";

// The finest detail drawn, in pixels. The coastal shading is soft, and costs the most to paint.
const GRAIN = 1.5;
const SHADE_GRAIN = 5;
let plates = 0;

export class Terrain {
  #atlas;
  #lands = new Map();
  #seas = new Map();
  #scenery = svg("path", { class: "gm-scenery" });
  #lakes = svg("path", { class: "gm-lakes" });
  #rivers = svg("path", { class: "gm-rivers" });
  #frame = ["gm-mount", "gm-rule", "gm-rule gm-heavy"].map((name) => svg("path", { class: name }));

  constructor(atlas) {
    this.#atlas = atlas;
    const id = `gm${++plates}`;
    atlas.lands.forEach((area, index) => {
      const [shade, clip, border] = [svg("path"), svg("path"), svg("path")];
      // Clipping a wide stroke to its own shape leaves the hand-tinted inner edge.
      const mask = svg("clipPath", { id: `${id}-${index}` }, clip);
      const shape = svg(
        "path",
        { "data-area": area.key, "clip-path": `url(#${mask.id})` },
        svg("title", {}, area.name),
      );
      this.#lands.set(area, { shade, clip, border, shape, mask });
    });
    for (const area of atlas.seas) {
      const shape = svg("path", { "data-area": area.key, d: area.outline.path(1) }, svg("title", {}, area.name));
      this.#seas.set(area, shape);
    }
    const each = (part) => [...this.#lands.values()].map((parts) => parts[part]);
    const { meridians, parallels } = atlas.graticule;
    const grid = [
      ...meridians.map(([x]) => `M${x} 0V${atlas.height}`),
      ...parallels.map(([y]) => `M0 ${y}H${atlas.width}`),
    ];
    this.node = svg(
      "svg",
      { class: "gm-terrain", "data-pictured": Boolean(atlas.picture) && "", preserveAspectRatio: "none" },
      svg("defs", {}, svg("g", { id: `${id}-coast` }, each("shade")), each("mask")),
      svg("rect", { class: "gm-water", width: atlas.width, height: atlas.height }),
      atlas.picture
        ? svg("image", { href: atlas.picture, width: atlas.width, height: atlas.height, preserveAspectRatio: "none" })
        : ["far", "middle", "near"].map((band) => svg("use", { class: `gm-shade gm-${band}`, href: `#${id}-coast` })),
      svg("g", { class: "gm-seas" }, [...this.#seas.values()]),
      svg("path", { class: "gm-limits", d: atlas.limits.path(1) }),
      this.#scenery,
      svg("g", { class: "gm-lands" }, each("shape")),
      this.#rivers,
      this.#lakes,
      svg("path", { class: "gm-graticule", d: grid.join("") }),
      svg("g", { class: "gm-borders" }, each("border")),
      this.#frame,
    );
  }

  // Redraws for a scale of k pixels to the unit, where `box` is the part of the plate on the sheet.
  engrave(k, box) {
    const { width, height, lakes, rivers, scenery } = this.#atlas;
    set(this.node, { viewBox: `${box[0]} ${box[1]} ${box[2] - box[0]} ${box[3] - box[1]}` });
    this.node.style.setProperty("--gm-px", 1 / k);
    this.node.style.setProperty("--gm-weight", Math.min(1.7, Math.max(0.6, ((k * width) / 1500) ** 0.45)).toFixed(2));
    for (const [{ outline }, { shade, clip, border, shape }] of this.#lands) {
      // Land off the sheet keeps its shape, but coarsely.
      const coarseness = overlaps(outline.box, box) ? 1 : 16;
      const d = outline.path((GRAIN * coarseness) / k);
      for (const node of [clip, border, shape]) set(node, { d });
      set(shade, { d: outline.path((SHADE_GRAIN * coarseness) / k) });
    }
    set(this.#scenery, { d: scenery.path(GRAIN / k) });
    set(this.#lakes, { d: lakes.path(GRAIN / k) });
    set(this.#rivers, { d: rivers.path((2 * GRAIN) / k) });
    const round = (gap) => `M${-gap} ${-gap}H${width + gap}V${height + gap}H${-gap}z`;
    const [mount, inner, outer] = this.#frame;
    set(mount, { d: round(0) + round(4000 / k) });
    set(inner, { d: round(0) });
    set(outer, { d: round(4 / k) });
  }

  colour(position, lens) {
    for (const [area, { shape }] of this.#lands) {
      const { fill, edge } = washOf(area, position, lens);
      const { holder, status } = position.of(area.key);
      set(shape, { fill, stroke: edge, "data-holder": holder?.key ?? "", "data-status": status });
    }
    for (const [area, shape] of this.#seas) set(shape, { fill: washOf(area, position, lens)?.fill ?? "none" });
  }

  // A sea is lit here, under the land, because its outline does not follow the coast.
  light(selected, highlight) {
    const flag = (area, shape) =>
      set(shape, { "data-selected": area.key === selected && "", "data-lit": highlight.includes(area.key) && "" });
    for (const [area, shape] of this.#seas) flag(area, shape);
    for (const [area, { shape }] of this.#lands) flag(area, shape);
  }
}
