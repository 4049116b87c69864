// Which part of the plate the box shows. A view is {x, y, k}: screen = plate * k + (x, y).

const DEEPEST = 24; // Times the scale at which the plate is 1,000 px wide.
const SLACK = 90; // Pixels the plate may be pulled past the box, to clear the buttons.
const LEAST_FILLED = 0.62;

const between = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  constructor(atlas, width, height, margin) {
    Object.assign(this, { atlas, width, height, margin });
    const scales = [(width - 2 * margin) / atlas.width, (height - 2 * margin) / atlas.height];
    this.least = Math.min(...scales);
    this.covering = Math.max(...scales);
    this.most = Math.max((DEEPEST * 1000) / atlas.width, this.least * 4);
  }

  whole() {
    return this.centredOn(this.atlas.focus, this.least);
  }

  // The whole plate would be a thin strip in a box of quite another shape, so there it fills the box.
  opening() {
    return this.least / this.covering < LEAST_FILLED ? this.centredOn(this.atlas.focus, this.covering) : this.whole();
  }

  // Frames a box with some of its surroundings.
  framing([west, north, east, south]) {
    const context = this.atlas.usualRoom * 10;
    const fit = (pixels, span) => pixels / Math.max(span * 1.3, context);
    const k = Math.min(fit(this.width, east - west), fit(this.height, south - north));
    return this.centredOn([(west + east) / 2, (north + south) / 2], k);
  }

  centredOn([x, y], scale) {
    const k = between(scale, this.least, this.most);
    return this.#held({ x: this.width / 2 - x * k, y: this.height / 2 - y * k, k });
  }

  centreOf(view) {
    return [(this.width / 2 - view.x) / view.k, (this.height / 2 - view.y) / view.k];
  }

  panned(view, dx, dy) {
    return this.#held({ x: view.x + dx, y: view.y + dy, k: view.k });
  }

  zoomed(view, factor, [x, y] = [this.width / 2, this.height / 2]) {
    const k = between(view.k * factor, this.least, this.most);
    return this.#held({ x: x - ((x - view.x) * k) / view.k, y: y - ((y - view.y) * k) / view.k, k });
  }

  // The plate's box that a view shows, grown by some pixels on each side.
  visible({ x, y, k }, spare = 0) {
    return [(-spare - x) / k, (-spare - y) / k, (this.width + spare - x) / k, (this.height + spare - y) / k];
  }

  #held({ x, y, k }) {
    const margin = this.margin + SLACK * between(k / this.covering - 1.5, 0, 1);
    const hold = (offset, box, plate) =>
      plate + 2 * margin <= box ? (box - plate) / 2 : between(offset, box - plate - margin, margin);
    return { x: hold(x, this.width, this.atlas.width * k), y: hold(y, this.height, this.atlas.height * k), k };
  }
}
