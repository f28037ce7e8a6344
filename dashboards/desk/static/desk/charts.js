// A chart is one stop for the Tab key, the arrows move within it, and its marks show their values.
"use strict";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
document.body.append(tip);

function showTip({ target }) {
  const mark = target.closest("a");
  tip.hidden = !mark;
  if (!mark) return;
  tip.textContent = mark.getAttribute("aria-label");
  const box = (mark.querySelector(".value") ?? mark).getBoundingClientRect();
  const centred = box.left + (box.width - tip.offsetWidth) / 2;
  const left = Math.max(4, Math.min(centred, document.documentElement.clientWidth - tip.offsetWidth - 4));
  tip.style.left = `${left + scrollX}px`;
  tip.style.top = `${box.top + scrollY - tip.offsetHeight - 6}px`;
}

for (const chart of document.querySelectorAll("[data-chart]")) {
  const marks = [...chart.querySelectorAll("a")];
  marks.forEach((mark, place) => mark.setAttribute("tabindex", place ? -1 : 0));
  // The listeners are on the figure because Chromium makes an SVG that has them a tab stop.
  for (const name of ["pointerover", "focusin"]) chart.addEventListener(name, showTip);
  for (const name of ["pointerleave", "focusout"]) chart.addEventListener(name, () => (tip.hidden = true));
  chart.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    marks[marks.indexOf(document.activeElement) + STEPS[event.key]]?.focus();
  });
}
