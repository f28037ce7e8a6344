// The map page: holds what is shown and selected, and joins the other modules.

import { ZOOM_STEP, distance, listen } from "./gestures.js";
import { groupPoints } from "./groups.js";
import { paint, pointRadius } from "./painter.js";
import { part, showCard, showFacts, showLegend, showProgress, showSelection, showTip } from "./panels.js";
import { fetchMap } from "./source.js";
import { Viewport } from "./viewport.js";

const SETTLE_MS = 150;
const REACH_PX = { mouse: 5, touch: 16 };

const root = document.getElementById("map");
const canvas = part("canvas");
const viewport = new Viewport();
const scene = { points: [], areas: [], groups: [], selected: new Set(), ringed: [], hovered: null, opened: null, lasso: null };
let isFramePending = false;
let isSelectionTyped = false;
let settling;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const isSelecting = () => part("lasso").getAttribute("aria-pressed") === "true";

function redraw(changes = {}) {
  Object.assign(scene, changes);
  canvas.style.cursor = scene.hovered ? "pointer" : isSelecting() ? "crosshair" : "grab";
  if (isFramePending) return;
  isFramePending = true;
  requestAnimationFrame(() => {
    isFramePending = false;
    paint(canvas, viewport, scene);
    showTip(scene.hovered === scene.opened ? null : scene.hovered, viewport);
  });
}

function moving(change) {
  return (...values) => {
    change(...values);
    redraw({ hovered: null, isMoving: true });
    clearTimeout(settling);
    settling = setTimeout(redraw, SETTLE_MS, { isMoving: false });
  };
}

function pointAt(position, pointerType) {
  let nearest = null;
  let least = pointRadius(scene.points.length, viewport.zoom) + (REACH_PX[pointerType] ?? REACH_PX.mouse);
  for (const point of scene.points) {
    const gap = distance(point, position);
    if (gap < least) [nearest, least] = [point, gap];
  }
  return nearest;
}

function select(points, { isTyped = false } = {}) {
  isSelectionTyped = isTyped;
  redraw({ selected: new Set(points) });
  showSelection(scene.selected, visit);
}

function open(point) {
  redraw({ opened: point });
  showCard(point, viewport, root.dataset.card);
}

function visit(point, event) {
  if (event.ctrlKey || event.metaKey) {
    if (point?.url) window.open(point.url, "_blank", "noopener,noreferrer");
    return;
  }
  if (point && !viewport.shows(point)) viewport.centreOn(point);
  open(point);
}

function enclose(corners) {
  const outline = new Path2D();
  for (const { left, top } of corners) outline.lineTo(left, top);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  select([...scene.selected, ...scene.points.filter(({ left, top }) => pen.isPointInPath(outline, left, top))]);
}

function clearSelection() {
  part("find").value = "";
  scene.ringed = [];
  select([]);
}

function recolour() {
  redraw({ groups: groupPoints(scene.points, part("colour").value) });
  showLegend(scene.groups, select);
}

async function load(fresh) {
  root.dataset.state = "working";
  try {
    const map = await fetchMap(root.dataset.source, { fresh, onProgress: showProgress });
    const points = map.points.map((point) => ({ ...point, time: Date.parse(point.date), folded: fold(point.title) }));
    Object.assign(scene, { points, areas: map.areas });
    if (!points.some((point) => point.topic)) part("colour").value = "portal";
    viewport.frame(points);
    showFacts(map);
    recolour();
    clearSelection();
    open(null);
    root.dataset.state = points.length ? "done" : "empty";
  } catch (error) {
    part("problem").textContent = error.message;
    root.dataset.state = "failed";
  }
}

const actions = {
  pan: moving((right, down) => viewport.pan(right, down)),
  magnify: moving((factor, about) => viewport.magnify(factor, about)),
  reset: moving(() => viewport.reset()),
  hover(position) {
    const hovered = position && pointAt(position, "mouse");
    if (hovered !== scene.hovered) redraw({ hovered });
  },
  click: (position, event) => visit(pointAt(position, event.pointerType), event),
  lasso: (lasso) => redraw({ lasso }),
  enclose,
  selectVisible: () => select(scene.points.filter((point) => viewport.shows(point))),
  escape: () => (scene.opened ? open(null) : clearSelection()),
  isSelecting,
};
listen(canvas, actions);

part("in").onclick = () => actions.magnify(ZOOM_STEP);
part("out").onclick = () => actions.magnify(1 / ZOOM_STEP);
part("fit").onclick = () => actions.reset();
part("colour").onchange = recolour;
part("clear").onclick = clearSelection;
part("card-close").onclick = () => open(null);
part("card").onclick = ({ target }) => target.closest("[data-select]") && select([...scene.selected, scene.opened]);
part("lasso").onclick = () => {
  part("lasso").setAttribute("aria-pressed", !isSelecting());
  redraw();
};
part("find").oninput = ({ target }) => {
  const words = fold(target.value).split(/\s+/).filter((word) => word.length > 1);
  const found = words.length ? scene.points.filter(({ folded }) => words.every((word) => folded.includes(word))) : [];
  // A selection made by hand stays as it is, and the matches are only ringed.
  if (scene.selected.size && !isSelectionTyped) redraw({ ringed: found });
  else select(found, { isTyped: true });
};
for (const button of root.querySelectorAll("[data-redraw]")) button.onclick = () => load(true);

new ResizeObserver(([{ contentRect: { width, height } }]) => {
  Object.assign(viewport, { width, height });
  redraw();
}).observe(canvas);

load(false);
