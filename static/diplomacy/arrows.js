// Orders as lines on the map: arrows, bounces, supports, convoys and strikes.

import { at, svg } from "../mapboard/svg.js";
import { blast, counter } from "./pieces.js";

const HEAD = "M2 0-9 5.5-6.5 0-9-5.5z";
const BAR = "M-1.5-7h3v14h-3z";
const CROSS = "M-7-7 7 7M7-7-7 7";

// `view` has point(spot) in pixels, the counters' size, the girth of a map that wraps, and colourOf(power).
export function drawOrder(mark, view, { planned }) {
  const { verb, outcome, power, from } = mark;
  const parts = view.point(from) ? (DRAWERS[verb]?.(mark, view, planned) ?? []) : [];
  // A unit that the phase removed leaves a cross.
  if (mark.lost && !planned && verb !== "disband") parts.push(sign(view, from, line(CROSS, "dp-solid"), [-13, -9], 0.6));
  const facts = { "data-verb": verb, "data-outcome": outcome, "data-from": from, "data-power": power };
  return svg("g", { class: "dp-order", ...facts }, parts);
}

const DRAWERS = {
  move({ from, to, outcome }, view) {
    const failed = outcome !== "done";
    return stroke(view, view.point(from), view.point(to), { tip: failed ? BAR : HEAD, share: failed ? 0.72 : 1 });
  },
  support: aid,
  convoy: aid,
  hold: ({ from }, view, planned) => (planned ? [sign(view, from, ring(15))] : []),
  bomb: ({ from }, view) => [sign(view, from, ring(17))],
  launch({ from, to, outcome }, view) {
    const flight = stroke(view, view.point(from), view.point(to), { tip: HEAD, bend: 0.22 });
    return outcome === "done" ? [sign(view, to, [blast()]), ...flight] : flight;
  },
  build({ from, kind, power, outcome }, view, planned) {
    const ghost = planned ? [svg("g", { class: "dp-planned" }, counter(kind, view.colourOf(power)))] : [];
    return [sign(view, from, [...ghost, ...(outcome === "done" ? ring(16) : line(CROSS, "dp-solid"))])];
  },
  disband: ({ from }, view) => [sign(view, from, line(CROSS, "dp-solid"), [0, 0], 1.7)],
};

// To the unit that is helped or, if that is moving, to the middle of its way.
function aid({ from, other, to }, view) {
  const [start, aided] = [view.point(from), view.point(other)];
  if (!to) return stroke(view, start, aided, { tip: "M-8 0a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0z" });
  const end = nearest(view, aided, view.point(to));
  const middle = [0, 1].map((axis) => aided[axis] + (end[axis] - aided[axis]) * 0.55);
  return stroke(view, start, middle, { tip: "M-3.5 0a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0z", clear: 0, bend: 0.12 });
}

// The copy of a point, round the back of the world if need be, that is nearest to another.
function nearest({ girth }, [fromX], [x, y]) {
  return [Math.abs(x - fromX) > girth / 2 ? x + Math.sign(fromX - x) * girth : x, y];
}

function stroke(view, start, target, { tip, share = 1, bend = 0.06, clear = 12 }) {
  const end = nearest(view, start, target);
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const length = Math.hypot(dx, dy);
  if (length < 1) return [];
  const reach = Math.max(0.55, Math.min(share, 1 - (clear * view.size) / length));
  const [x, y] = [start[0] + dx * reach, start[1] + dy * reach];
  const [bendX, bendY] = [(start[0] + x) / 2 + dy * reach * bend, (start[1] + y) / 2 - dx * reach * bend];
  const turn = (Math.atan2(y - bendY, x - bendX) * 180) / Math.PI;
  // A line that leaves by one edge is drawn again, coming in at the other.
  return [...new Set([0, target[0] - end[0]])].map((shift) =>
    svg(
      "g",
      { transform: at(shift, 0) },
      line(`M${start}Q${bendX},${bendY} ${x},${y}`),
      svg("path", { class: "dp-head", d: tip, transform: `${at(x, y)} rotate(${turn}) scale(${view.size})` }),
    ),
  );
}

const line = (d, extra = "") => [svg("path", { class: "dp-bed", d }), svg("path", { class: `dp-line ${extra}`, d })];
const ring = (r) => line(`M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`, "dp-solid");

function sign(view, spot, parts, [dx, dy] = [0, 0], scale = 1) {
  const [x, y] = view.point(spot);
  return svg("g", { transform: `${at(x + dx * view.size, y + dy * view.size)} scale(${view.size * scale})` }, parts);
}
