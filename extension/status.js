// The one line in which both pages tell what happened.

import { DeskError } from "./desk.js";

/** `tone` is "", "success" or "error". */
export function tell(text, tone = "") {
  Object.assign(document.getElementById("status"), { textContent: text, className: `status ${tone}` });
}

export function tellFailure(error) {
  if (!(error instanceof DeskError)) console.error(error);
  tell(error instanceof DeskError ? error.message : "Algo deu errado. Tente de novo.", "error");
}
