// The live view: moves it at once or by a short flight, and says when it has come to rest.

import { Camera } from "./camera.js";

const REST_MS = 140;
const FLIGHT_MS = 320;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Viewport {
  camera = null;
  view = null;
  moving = false;
  #atlas;
  #slide;
  #rest;
  #timer;
  #flight = null;
  // How to find the view again in a box of another size. Null once someone has moved it by hand.
  #aim = (camera) => camera.opening();

  constructor(atlas, { slide, rest }) {
    this.#atlas = atlas;
    this.#slide = slide;
    this.#rest = rest;
  }

  resize(width, height, margin) {
    const centre = this.camera?.centreOf(this.view);
    this.camera = new Camera(this.#atlas, width, height, margin);
    this.#land(this.#aim?.(this.camera) ?? this.camera.centredOn(centre, this.view.k));
  }

  // `step` takes the camera and the view, and returns the next view.
  nudge(step) {
    if (!this.camera) return;
    this.#stop();
    this.#aim = null;
    this.#pass(step(this.camera, this.view));
    this.#timer = setTimeout(() => this.#land(this.view), REST_MS);
  }

  // Quick presses of a button add up: each starts from where the last was bound.
  glide(step) {
    if (!this.camera) return;
    this.#aim = null;
    this.#fly(step(this.camera, this.#flight?.to ?? this.view));
  }

  aim(find) {
    this.#aim = find;
    if (this.camera) this.#fly(find(this.camera));
  }

  #fly(to) {
    if (calm.matches || document.hidden) return this.#land(to);
    this.#stop();
    const [from, began] = [this.view, performance.now()];
    const frame = () => {
      const time = (performance.now() - began) / FLIGHT_MS;
      if (time >= 1) return this.#land(to);
      // The scale changes by equal ratios, and the offset keeps pace with it so that the flight is straight.
      const eased = time * time * (3 - 2 * time);
      const k = from.k * (to.k / from.k) ** eased;
      const share = Math.abs(to.k / from.k - 1) < 0.001 ? eased : (k - from.k) / (to.k - from.k);
      this.#pass({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, k });
      this.#flight = { to, request: requestAnimationFrame(frame) };
    };
    frame();
  }

  #pass(view) {
    this.view = view;
    this.moving = true;
    this.#slide(view);
  }

  #land(view) {
    this.#stop();
    this.view = view;
    this.moving = false;
    this.#rest();
  }

  #stop() {
    clearTimeout(this.#timer);
    if (this.#flight) cancelAnimationFrame(this.#flight.request);
    this.#flight = null;
  }
}
