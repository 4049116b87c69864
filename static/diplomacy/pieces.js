// The counters and the small signs, each centred on the origin.

import { svg } from "../mapboard/svg.js";

const EMBLEMS = {
  A: "M-8 1h16l-2.2 4.2h-11.6zM-5-.2l1-3.6h6l.6 1h6.4v1.4h-5.8l.5 1.2z",
  F: "M-9.5 1.2h19l-3 4h-13.5zM-5 .4v-2.6h2.5v-2h2v-2.2h1v2.2h1.5v2h2v1h4v.9h-3v.7z",
  W: "M0-7.5 1.3-2.5 7.5 2v1.6l-6.3-1.6-.2 2.6 2.4 1.7v1.1l-3.4-.8-3.4.8v-1.1l2.4-1.7-.2-2.6-6.3 1.6v-1.6l6.2-4.5z",
  M: "M0-8.5c2 2 2.3 4 2.3 6.5v4l2.5 3v2l-3.3-1.5h-3l-3.3 1.5v-2l2.5-3v-4c0-2.5.3-4.5 2.3-6.5z",
};
// Each kind has a shape of its own, which tells them apart when the emblem is too small to read.
const SHAPES = {
  A: "M-10.5-7.5h21v15h-21z",
  F: "M-5.5-7.5h11a7.5 7.5 0 0 1 0 15h-11a7.5 7.5 0 0 1 0-15z",
  W: "M-10 0a10 10 0 1 0 20 0 10 10 0 1 0-20 0z",
  M: "M0-12 8-5v14h-16v-14z",
};
export const KINDS = { A: "army", F: "fleet", W: "wing", M: "missile" };

function spiked(points, outer, inner) {
  const corner = (_, i) => {
    const [turn, radius] = [(i * Math.PI) / points, i % 2 ? inner : outer];
    return `${(radius * Math.sin(turn)).toFixed(1)} ${(-radius * Math.cos(turn)).toFixed(1)}`;
  };
  return `M${Array.from({ length: 2 * points }, corner).join(" ")}z`;
}

export const star = () => svg("path", { class: "dp-star", d: spiked(5, 6, 2.7) });
export const ruin = () => svg("path", { class: "dp-ruin", d: spiked(9, 7, 3.6) });
export const blast = () => svg("path", { class: "dp-blast", d: spiked(11, 17, 9) });
export const aloft = () => svg("circle", { class: "dp-aloft", r: 14 });
export const perch = () => [svg("circle", { r: 9 }), svg("path", { d: EMBLEMS.W, transform: "scale(.75)" })];

export function counter(kind, colour) {
  return [
    svg("path", { class: "dp-rim", d: SHAPES[kind] }),
    svg("path", { class: "dp-counter", d: SHAPES[kind], fill: colour }),
    svg("path", { class: "dp-emblem", d: EMBLEMS[kind] }),
  ];
}
