// Draws the points, the areas' names and the lasso.

const INK = "#17262b";
const ACCENT = "#0b6b72";
// Each level has four times the areas of the one before, so it fits at about twice the zoom.
const ZOOM_PER_LEVEL = 2.2;
const LINE_PX = 14;
const LABEL_GAP_PX = 5;
// With no more than this many points in view, their titles say more than the areas' names.
const MOST_TITLES = 14;
const TITLE_CHARS = 34;
const MANY_POINTS = 1500;

export function pointRadius(count, zoom) {
  return Math.min(7, Math.max(2, 60 / Math.sqrt(count)) * zoom ** 0.35);
}

export function paint(canvas, viewport, scene) {
  const density = devicePixelRatio;
  const [width, height] = [viewport.width, viewport.height].map((side) => Math.round(side * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, viewport.width, viewport.height);

  viewport.project(scene.points);
  viewport.project(scene.areas);
  const radius = pointRadius(scene.points.length, viewport.zoom);
  paintPoints(pen, viewport, scene, radius);
  paintLabels(pen, viewport, labelsOf(viewport, scene, radius));
  paintRings(pen, scene.ringed, radius, ACCENT);
  paintRings(pen, [scene.hovered, scene.opened].filter(Boolean), radius, INK);
  if (scene.lasso) paintLasso(pen, scene.lasso);
}

function paintRings(pen, points, radius, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
  for (const point of points) {
    pen.beginPath();
    pen.arc(point.left, point.top, radius + 3, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function paintPoints(pen, viewport, { groups, selected, isMoving, points }, radius) {
  const layers = selected.size ? [[false, 0.18], [true, 1]] : [[false, 0.85]];
  // Squares on whole pixels are several times faster to draw, and in motion nobody can tell.
  const side = isMoving && points.length > MANY_POINTS && radius < 3 ? Math.round(1.7 * radius) : 0;
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.8 });
  for (const [isSelected, opacity] of layers) {
    pen.globalAlpha = opacity;
    // The grey groups come last in the legend and go underneath.
    for (const { members, colour } of groups.toReversed()) {
      pen.fillStyle = colour;
      for (const point of members) {
        if (selected.has(point) !== isSelected || !viewport.shows(point)) continue;
        if (side) {
          pen.fillRect(Math.round(point.left - side / 2), Math.round(point.top - side / 2), side, side);
          continue;
        }
        pen.beginPath();
        pen.arc(point.left, point.top, radius + isSelected, 0, 2 * Math.PI);
        pen.fill();
        if (isSelected) pen.stroke();
      }
    }
  }
  pen.globalAlpha = 1;
}

function labelsOf(viewport, { points, areas }, radius) {
  const inView = points.filter((point) => viewport.shows(point));
  if (inView.length <= MOST_TITLES) {
    return inView.map(({ title, left, top }) => ({
      lines: [title.length > TITLE_CHARS ? `${title.slice(0, TITLE_CHARS).trimEnd()}…` : title],
      left,
      top: top + radius + LINE_PX,
    }));
  }
  const finest = Math.max(0, ...areas.map((area) => area.level));
  const level = Math.min(finest, Math.floor(Math.log(viewport.zoom) / Math.log(ZOOM_PER_LEVEL)));
  return areas
    .filter((area) => area.level === level && viewport.shows(area))
    .sort((a, b) => b.size - a.size)
    .map(({ words: [first, ...others], x, upper_y, left, top }) => {
      const edge = { x, y: upper_y };
      viewport.project([edge]);
      const wouldBeHidden = top - edge.top < 1.5 * LINE_PX;
      return { lines: [first, others.join(", ")], left, top: wouldBeHidden ? edge.top - radius - LINE_PX - 3 : top };
    });
}

/** A label that would cover an earlier one is left out. */
function paintLabels(pen, viewport, labels) {
  const { fontFamily } = getComputedStyle(pen.canvas);
  const fonts = [`600 13px ${fontFamily}`, `12px ${fontFamily}`];
  const placed = [];
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
  Object.assign(pen, { strokeStyle: "rgb(255 255 255 / 92%)", fillStyle: INK });
  for (const { lines, left, top } of labels) {
    const widths = lines.map((line, row) => Object.assign(pen, { font: fonts[row] }).measureText(line).width);
    const half = Math.max(...widths) / 2 + LABEL_GAP_PX;
    const box = { half, top, left: Math.min(Math.max(left, half), viewport.width - half) };
    const covers = (other) =>
      Math.abs(other.left - box.left) < other.half + half && Math.abs(other.top - top) < lines.length * LINE_PX + 2;
    if (placed.some(covers)) continue;
    placed.push(box);
    lines.forEach((line, row) => {
      const at = [box.left, top + (row - (lines.length - 1) / 2) * LINE_PX];
      pen.font = fonts[row];
      pen.strokeText(line, ...at);
      pen.fillText(line, ...at);
    });
  }
}

function paintLasso(pen, corners) {
  pen.beginPath();
  for (const { left, top } of corners) pen.lineTo(left, top);
  pen.closePath();
  Object.assign(pen, { strokeStyle: ACCENT, fillStyle: "rgb(11 107 114 / 10%)", lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
}
