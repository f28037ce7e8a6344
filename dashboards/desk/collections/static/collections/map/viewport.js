// Which part of the map is on screen. The map's own coordinates run from -1 to 1.

const MARGIN_PX = 44;
const MAX_ZOOM = 200;

export class Viewport {
  width = 1;
  height = 1;
  zoom = 1;
  #centre = { x: 0, y: 0 };
  #reach = { x: 1, y: 1 };

  frame(points) {
    const reach = (axis) => points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0.5);
    this.#reach = { x: reach("x"), y: reach("y") };
    this.reset();
  }

  reset() {
    this.zoom = 1;
    this.#centre = { x: 0, y: 0 };
  }

  // The axes mean nothing, so each is stretched on its own to fill the frame.
  get #scale() {
    const fit = (pixels, reach) => (this.zoom * Math.max(1, pixels / 2 - MARGIN_PX)) / reach;
    return { x: fit(this.width, this.#reach.x), y: fit(this.height, this.#reach.y) };
  }

  /** Gives each place its position on screen, as `left` and `top`. */
  project(places) {
    const scale = this.#scale;
    for (const place of places) {
      place.left = this.width / 2 + (place.x - this.#centre.x) * scale.x;
      place.top = this.height / 2 - (place.y - this.#centre.y) * scale.y;
    }
  }

  shows({ left, top }) {
    return left >= 0 && top >= 0 && left <= this.width && top <= this.height;
  }

  centreOn({ x, y }) {
    this.#centre = { x: clamp(x, -1, 1), y: clamp(y, -1, 1) };
  }

  pan(right, down) {
    const scale = this.#scale;
    this.centreOn({ x: this.#centre.x - right / scale.x, y: this.#centre.y + down / scale.y });
  }

  /** The place under the given pixel stays under it. */
  magnify(factor, { left, top } = { left: this.width / 2, top: this.height / 2 }) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MAX_ZOOM);
    const growth = this.zoom / before - 1;
    this.pan((this.width / 2 - left) * growth, (this.height / 2 - top) * growth);
    if (this.zoom === 1 && factor < 1) this.reset();
  }
}

function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
