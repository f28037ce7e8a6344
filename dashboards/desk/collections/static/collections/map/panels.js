// The HTML around the canvas: legend, selection, card and tip. Titles only ever go in as text.

export const part = (name) => document.getElementById(`map-${name}`);

const number = (value) => value.toLocaleString("pt-BR");
const counted = (count, one, many) => `${number(count)} ${count === 1 ? one : many}`;
const DAY = new Intl.DateTimeFormat("pt-BR");
const TIP_OFFSET_PX = 14;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function listButton(onclick, ...children) {
  return element("li", {}, element("button", { type: "button", className: "menu-item", onclick }, ...children));
}

export function showProgress(share) {
  if (share === null) part("progress").removeAttribute("value");
  else part("progress").value = share;
  part("step").textContent = share === null ? "Aguardando a vez…" : `${Math.round(share * 100)}%`;
}

export function showFacts({ points, total, is_sample, is_stale }) {
  part("count").textContent = is_sample
    ? `Amostra de ${number(points.length)} das ${number(total)} notícias`
    : counted(points.length, "notícia", "notícias");
  part("stale").hidden = !is_stale;
}

export function showLegend(groups, select) {
  part("legend").replaceChildren(...groups.map(({ name, members, colour }) => {
    const swatch = element("span", { className: "swatch" });
    swatch.style.background = colour;
    const size = element("span", { className: "muted" }, number(members.length));
    return listButton(() => select(members), swatch, element("span", { className: "name" }, name), size);
  }));
}

export function showSelection(selected, visit) {
  const points = [...selected].sort((a, b) => b.time - a.time);
  part("selection").hidden = points.length === 0;
  part("selected").textContent = counted(points.length, "selecionada", "selecionadas");
  part("selected-ids").value = points.map((point) => point.id).join(",");
  part("list").replaceChildren(...points.map((point) => listButton(
    (event) => visit(point, event),
    element("strong", {}, point.title),
    element("span", { className: "muted" }, `${point.portal} · ${DAY.format(point.time)}`),
  )));
}

export function showTip(point, viewport) {
  const tip = part("tip");
  tip.hidden = !point;
  if (!point) return;
  tip.textContent = point.title;
  const beside = (at, size, room) => (at + TIP_OFFSET_PX + size > room ? at - TIP_OFFSET_PX - size : at + TIP_OFFSET_PX);
  tip.style.left = `${Math.max(0, beside(point.left, tip.offsetWidth, viewport.width))}px`;
  tip.style.top = `${beside(point.top, tip.offsetHeight, viewport.height)}px`;
}

export function showCard(point, viewport, address) {
  part("card").hidden = !point;
  if (!point) return;
  part("card").classList.toggle("on-right", point.left < viewport.width / 2);
  const body = element("div", { className: "stack tight" }, element("h2", { className: "headline" }, point.title));
  // A fresh element for each card, so that a slow answer cannot land in a later one.
  part("card-body").replaceChildren(body);
  part("card").scrollIntoView({ block: "nearest" });
  htmx.ajax("GET", `${address}?id=${encodeURIComponent(point.id)}`, { source: body, target: body });
}
