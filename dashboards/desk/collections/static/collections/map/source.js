// Asks the desk for the map, again and again until it is drawn.

const POLL_MS = 500;

/** Resolves to the finished map, or rejects with a message for the analyst. */
export async function fetchMap(address, { fresh, onProgress }) {
  const url = new URL(address, location.href);
  if (fresh) url.searchParams.set("fresh", "1");
  for (;;) {
    const answer = await ask(url);
    if (answer.state === "done") return answer;
    if (answer.state === "failed") throw new Error(answer.problem);
    onProgress(answer.progress);
    url.searchParams.set("key", answer.key);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function ask(url) {
  const reply = await fetch(url).catch(() => null);
  if (!reply) throw new Error("Sem conexão com o Atalaia.");
  if (reply.status === 503) throw new Error("O motor de busca está fora do ar.");
  if (reply.redirected) throw new Error("A sessão terminou. Recarregue a página para entrar de novo.");
  return reply.json().catch(() => ({ state: "failed", problem: "Não foi possível abrir o mapa." }));
}
