// Conveniences switched on by data attributes. Every page works without them.
"use strict";

const ENGINE_POLL_MS = 3000;
const TOAST_MS = 6000;

function toast(text, kind) {
  const notice = document.getElementById("toast");
  notice.className = `notice toast ${kind}`;
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (notice.hidden = true), TOAST_MS);
}

async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent.trim());
    toast("Copiado.", "success");
  } catch {
    // Browsers keep the clipboard from pages that are not served over TLS.
    getSelection().selectAllChildren(element);
    toast("Texto selecionado. Copie com Ctrl+C.", "");
  }
}

async function awaitEngine(notice) {
  const answer = await fetch(notice.dataset.awaitEngine).then((reply) => reply.text(), () => "down");
  if (answer === "down") {
    setTimeout(awaitEngine, ENGINE_POLL_MS, notice);
  } else if ("reload" in notice.dataset) {
    location.reload();
  } else {
    notice.remove();
  }
}

// The second half of a double click may land on the next page, where the button already means the opposite.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const isSending = button?.type === "submit" && button.form?.matches("[method=post], [hx-post]");
  if (isSending && event.detail > 1) event.preventDefault();
}, { capture: true });

// The desk acts once on each stamp. A form that is shown again, by Back or by htmx, may be sent again.
function restamp(within) {
  for (const stamp of within.querySelectorAll("[name=form_stamp]")) {
    stamp.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
}
addEventListener("pageshow", ({ persisted }) => persisted && restamp(document));
document.addEventListener("htmx:afterRequest", ({ target, detail }) => detail.successful && restamp(target));

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (target.isConnected && !menu.contains(target)) menu.open = false;
  }
  const source = target.closest("[data-copy]")?.dataset.copy;
  if (source) copy(document.getElementById(source));
  if (target.closest("[data-print]")) print();
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector("details.menu[open]");
  const query = document.getElementById("q");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (event.key === "/" && query && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    query.select();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

document.addEventListener("toggle", ({ target }) => {
  if (target.matches("details.menu[open]")) target.querySelector("input[name=name]")?.select();
}, { capture: true });

// A list and a field for a new name: using one clears the other, so the form shows what it will do.
document.addEventListener("input", ({ target }) => {
  const { collection, name } = target.closest("[data-pick-or-name]")?.elements ?? {};
  if (target === name && collection) collection.value = "";
  if (target === collection && collection.value) name.value = "";
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});

document.addEventListener("htmx:sendError", () => toast("Sem conexão com o Atalaia. Tente de novo.", "error"));
document.addEventListener("htmx:responseError", ({ detail }) => {
  const isEngineAway = detail.xhr.status === 503;
  toast(isEngineAway ? "O motor de busca está fora do ar." : "Não deu certo. Recarregue a página.", "error");
});

for (const notice of document.querySelectorAll("[data-await-engine]")) {
  // An engine that answers and still failed the search is overloaded: asking at once would not help it.
  setTimeout(awaitEngine, "overloaded" in notice.dataset ? 5 * ENGINE_POLL_MS : ENGINE_POLL_MS, notice);
}

if (matchMedia("(max-width: 62rem)").matches) {
  for (const details of document.querySelectorAll("[data-closed-when-narrow]")) details.open = false;
}
