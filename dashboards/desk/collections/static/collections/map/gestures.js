// Turns mouse, touch and keyboard into the map's few actions.

const CLICK_SLACK_PX = 5;
const KEY_STEP_PX = 60;
export const ZOOM_STEP = 1.6;

/** `actions` has pan, magnify, reset, hover, click, lasso, enclose, selectVisible, escape and isSelecting. */
export function listen(canvas, actions) {
  const pointers = new Map();
  let drag = null;

  const positionOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { left: event.clientX - left, top: event.clientY - top };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const at = positionOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    const isPinch = pointers.size > 1;
    drag = { start: at, hasMoved: isPinch, trail: !isPinch && (event.shiftKey || actions.isSelecting()) ? [at] : null };
    actions.lasso(null);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [at, before] = [positionOf(event), pointers.get(event.pointerId)];
    if (!before) return actions.hover(at);
    drag.hasMoved ||= distance(at, drag.start) > CLICK_SLACK_PX;
    if (!drag.hasMoved) return;
    pointers.set(event.pointerId, at);
    const other = [...pointers.values()].find((position) => position !== at);
    if (drag.trail) {
      drag.trail.push(at);
      actions.lasso(drag.trail);
    } else if (other) {
      actions.magnify(distance(at, other) / (distance(before, other) || 1) || 1, other);
    } else {
      actions.pan(at.left - before.left, at.top - before.top);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (!drag.hasMoved) actions.click(positionOf(event), event);
    else if (drag.trail) actions.enclose(drag.trail);
    actions.lasso(null);
  });

  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    actions.lasso(null);
  });
  canvas.addEventListener("pointerleave", () => actions.hover(null));
  canvas.addEventListener("dblclick", (event) => actions.magnify(ZOOM_STEP, positionOf(event)));

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    actions.magnify(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), positionOf(event));
  }, { passive: false });

  const keys = {
    ArrowLeft: () => actions.pan(KEY_STEP_PX, 0),
    ArrowRight: () => actions.pan(-KEY_STEP_PX, 0),
    ArrowUp: () => actions.pan(0, KEY_STEP_PX),
    ArrowDown: () => actions.pan(0, -KEY_STEP_PX),
    "+": () => actions.magnify(ZOOM_STEP),
    "=": () => actions.magnify(ZOOM_STEP),
    "-": () => actions.magnify(1 / ZOOM_STEP),
    0: actions.reset,
    Enter: actions.selectVisible,
    Escape: actions.escape,
  };
  canvas.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}

export function distance(a, b) {
  return Math.hypot(a.left - b.left, a.top - b.top);
}
