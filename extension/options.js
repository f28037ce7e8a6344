import { Desk, DeskError } from "./desk.js";
import { tell, tellFailure } from "./status.js";

const form = document.querySelector("form");
const { address, token } = form.elements;

/** Any of the desk's pages will do, pasted with or without its scheme. */
function readAddress(typed) {
  const text = typed.trim();
  const scheme = /^(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/i.test(text) ? "http" : "https";
  const url = URL.parse(text.includes("://") ? text : `${scheme}://${text}`);
  if (!["http:", "https:"].includes(url?.protocol) || url.host.includes("%")) {
    throw new DeskError("O endereço deve ser como https://atalaia.exemplo.gov.br.");
  }
  return url.origin;
}

function readToken(typed) {
  const text = typed.trim();
  if (!/^[!-~]+$/.test(text)) throw new DeskError("Isto não parece um token. Copie-o de novo, inteiro.");
  return text;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  tell("Conectando…");
  try {
    const settings = { address: readAddress(address.value), token: readToken(token.value) };
    await new Desk(settings).editableCollections();
    await chrome.storage.local.set(settings);
    address.value = settings.address;
    tell("Conectado. Em qualquer página, clique no ícone do Atalaia para salvá-la.", "success");
  } catch (error) {
    tellFailure(error);
  }
});

document.getElementById("disconnect").addEventListener("click", async () => {
  await chrome.storage.local.clear();
  form.reset();
  tell("O endereço e o token foram apagados deste navegador.");
});

const desk = await Desk.configured();
address.value ||= desk?.address ?? "";
token.value ||= desk?.token ?? "";
