// Talks to the desk's API. The desk answers extensions' cross-origin requests, so no host permission is needed.

const TIMEOUT_MS = 20_000;
const PROBLEMS = {
  401: "O Atalaia não aceitou o token. Crie outro em Minha conta e informe-o nas opções.",
  404: "A coleção não existe mais, ou você não pode mais editá-la. Escolha outra.",
  503: "O motor de busca do Atalaia está fora do ar. Tente de novo em instantes.",
};

/** Its message is meant for the analyst. */
export class DeskError extends Error {}

export class Desk {
  constructor({ address, token }) {
    this.address = address;
    this.token = token;
  }

  /** Null until the options have been filled in. */
  static async configured() {
    // Local storage: synced storage would copy the token to the browser's vendor.
    const stored = await chrome.storage.local.get(["address", "token"]);
    return stored.address && stored.token ? new Desk(stored) : null;
  }

  async editableCollections() {
    const collections = await this.#call("");
    if (!Array.isArray(collections)) throw new DeskError(`O que responde em ${this.address} não é o Atalaia.`);
    return collections.filter((collection) => collection.editable ?? collection.own);
  }

  createCollection(name) {
    return this.#call("", { name });
  }

  save(collectionId, url, scope, watched) {
    return this.#call(`/${collectionId}/requests`, { url, scope, watched });
  }

  request(collectionId, requestId) {
    return this.#call(`/${collectionId}/requests/${requestId}`);
  }

  requestsPage(collectionId) {
    return `${this.address}/colecoes/${collectionId}/pedidos/`;
  }

  async #call(path, body) {
    const reply = await fetch(`${this.address}/api/collections${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.token}`, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new DeskError(`O Atalaia não respondeu em ${this.address}. Confira o endereço e a conexão.`);
    });
    const answer = await reply.json().catch(() => null);
    if (reply.ok && answer) return answer;
    throw new DeskError(answer?.message ?? PROBLEMS[reply.status] ?? `O Atalaia respondeu com erro (${reply.status}).`);
  }
}
