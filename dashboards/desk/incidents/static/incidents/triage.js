// Reviewing by keyboard. A letter acts only while the focus is on a row; J also enters the list,
// and V leads back to it from a case.
"use strict";

const MOVES = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
const MOVING_ON = new Set(["c", "d", "e"]);

function focusRow(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  const list = document.querySelector("[data-triage]");
  const isTyping = event.target.closest("input, textarea, select, .menu");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "v") document.querySelector("[aria-keyshortcuts=V]")?.click();
  if (!list) return;
  const row = event.target.closest(".incident");
  if (!row) {
    if (key === "j") focusRow([...list.children].find((each) => each.getBoundingClientRect().top >= 0));
    return;
  }
  const next = () => row.nextElementSibling ?? document.querySelector("a[rel=next]");
  const button = [...row.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (key in MOVES) {
    focusRow(MOVES[key] > 0 ? next() : row.previousElementSibling);
  } else if (key === "enter" && event.target === row) {
    row.querySelector("[data-open]").click();
  } else if (event.repeat) {
    return; // a key that is held down must not confirm rows that nobody has read
  } else if (row.querySelector(".htmx-request") && /^[cdeau]$/.test(key)) {
    toast("Esta linha ainda está sendo gravada. Repita a tecla.", "warning");
  } else if (button || MOVING_ON.has(key)) {
    button?.click();
    if (MOVING_ON.has(key)) focusRow(next());
  } else {
    return;
  }
  event.preventDefault();
});

// A row is replaced whole, and htmx gives the focus back only to what has an id.
document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
  if (target.matches(".incident") && target.contains(document.activeElement)) target.focus({ preventScroll: true });
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches(".incident")) return;
  document.body.dispatchEvent(new Event("reviewed"));
  // By now the analyst may be rows further on.
  const refusal = target.querySelector("[role=alert]");
  if (refusal) toast(`${target.querySelector("[data-open]").textContent}: ${refusal.textContent}`, "warning");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || !detail.target?.matches(".incident")) return;
  detail.target.classList.add("unsaved");
  detail.target.querySelector(".badge").textContent = "Não foi gravado";
});

document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".correcting[open]")) return;
  const field = target.querySelector("[name=value]");
  field.focus();
  field.select?.();
}, { capture: true });

// Every form of a case reloads its page, which must not cost a note that is being written.
const noteBox = document.querySelector("#notas textarea");
const [draftPage, draft] = JSON.parse(sessionStorage.getItem("note")) ?? [];
sessionStorage.removeItem("note");
if (noteBox && draftPage === document.referrer) noteBox.value ||= draft;

document.querySelector("main").addEventListener("submit", ({ target }) => {
  if (!noteBox?.value || target === noteBox.form || target.matches("[hx-post]")) return;
  sessionStorage.setItem("note", JSON.stringify([location.href.split("#")[0], noteBox.value]));
});
