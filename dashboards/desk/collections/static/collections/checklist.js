// Counts the ticked pages, and shows the actions only when there is something to act on.
"use strict";

for (const form of document.querySelectorAll("[data-checklist]:has([data-check-all])")) {
  const all = form.querySelector("[data-check-all]");
  const boxes = [...form.querySelectorAll("input[name=ids]")];

  const update = (event) => {
    if (event?.target === all) for (const box of boxes) box.checked = all.checked;
    const count = boxes.filter((box) => box.checked).length;
    all.checked = count === boxes.length;
    all.indeterminate = count > 0 && !all.checked;
    form.querySelector("[data-when-checked]").hidden = count === 0;
    form.querySelector("[data-checked-count]").textContent =
      count === 0 ? "Marcar todas" : `${count} ${count === 1 ? "marcada" : "marcadas"}`;
  };
  form.addEventListener("change", update);
  update();
}
