import { Desk, DeskError } from "./desk.js";
import { tell, tellFailure } from "./status.js";

const POLL_MS = 1000;
const NEW_COLLECTION = "";

const form = document.querySelector("form");
const { collection, name, watched, controls } = form.elements;
const link = document.getElementById("open");
let latestRequestId = null;

const pages = (count) => `${count.toLocaleString("pt-BR")} ${count === 1 ? "página" : "páginas"}`;

function describe(request, title) {
  const isSite = request.scope === "site";
  switch (request.status) {
    case "queued":
      return [`Na fila de “${title}”. Pode fechar esta janela.`];
    case "running":
      return [`Salvando${isSite ? `: ${pages(request.pages)} até agora` : ""}. Pode fechar esta janela.`];
    case "failed":
      return [`Não foi possível salvar. ${request.message}`, "error"];
    default: {
      const saved = isSite ? `Site salvo em “${title}”: ${pages(request.pages)}.` : `Página salva em “${title}”.`;
      return [[saved, request.message].join(" ").trim(), "success"];
    }
  }
}

async function follow(desk, chosen, request) {
  latestRequestId = request.id;
  Object.assign(link, { href: desk.requestsPage(chosen.value), hidden: false });
  while (request.id === latestRequestId) {
    tell(...describe(request, chosen.text));
    if (request.status === "done" || request.status === "failed") return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The request is safe in the queue, so a failure to ask about it is not worth alarming anyone.
    request = await desk.request(chosen.value, request.id).catch(() => request);
  }
}

async function chosenCollection(desk) {
  if (collection.value === NEW_COLLECTION) {
    const created = await desk.createCollection(name.value);
    collection.add(new Option(created.name, created.id, false, true), collection.length - 1);
    showNameField();
  }
  await chrome.storage.local.set({ collection: collection.value });
  return collection.selectedOptions[0];
}

function showNameField() {
  name.required = collection.value === NEW_COLLECTION;
  name.closest("label").hidden = !name.required;
}

async function save(desk, url, scope) {
  latestRequestId = null;
  controls.disabled = true;
  tell("Enviando…");
  try {
    const chosen = await chosenCollection(desk);
    follow(desk, chosen, await desk.save(chosen.value, url, scope, scope === "site" && watched.checked));
  } catch (error) {
    tellFailure(error);
  }
  controls.disabled = false;
}

async function start() {
  const desk = await Desk.configured();
  document.getElementById("welcome").hidden = Boolean(desk);
  if (!desk) return;
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (!/^https?:/.test(tab?.url ?? "")) throw new DeskError("Esta aba não é uma página da web, e não pode ser salva.");
  document.getElementById("title").textContent = tab.title;
  document.getElementById("host").textContent = new URL(tab.url).host;
  form.hidden = false;

  const [editable, last] = await Promise.all([desk.editableCollections(), chrome.storage.local.get("collection")]);
  const options = editable.map(
    ({ id, name, own, owner }) => new Option(own ? name : `${name} (de ${owner})`, id, false, String(id) === last.collection),
  );
  collection.replaceChildren(...options, new Option("Nova coleção…", NEW_COLLECTION));
  collection.addEventListener("change", showNameField);
  showNameField();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(desk, tab.url, event.submitter.value);
  });
  controls.disabled = false;
}

for (const button of document.querySelectorAll("[data-options]")) {
  button.addEventListener("click", () => chrome.runtime.openOptionsPage());
}
start().catch(tellFailure);
