// The shaded map under a finger and a keyboard. Without this, each shaded town is still a link.

const FINGER = 22; // pixels around a touch: half of a comfortable target
const TOWN_SHARE = 1 / 28; // a usual town's width, as a share of the state's
const TYPING_PAUSE = 900; // milliseconds, after which a letter starts another name
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function distance(link, x, y) {
  const box = link.getBoundingClientRect();
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

function enliven(map) {
  const [bar, readout, view, pointed] = ["bar", "readout", "window", "pointed"].map((name) => map.querySelector(`.map-${name}`));
  const links = [...map.querySelectorAll(".map-towns a")];
  const closest = () => Math.max(3, (2 * FINGER) / (view.clientWidth * TOWN_SHARE));
  let zoom = 1, typed = "", typedAt = 0, isTouch = false;

  function zoomTo(wanted, x, y) {
    const frame = view.getBoundingClientRect(), before = zoom;
    const [across, down] = x === undefined ? [frame.width / 2, frame.height / 2] : [x - frame.left, y - frame.top];
    const [left, top] = [view.scrollLeft + across, view.scrollTop + down];
    const { width, height } = view.firstElementChild.viewBox.baseVal;
    zoom = Math.min(Math.max(wanted, 1), closest());
    view.style.aspectRatio = zoom > 1 ? `${width} / ${height}` : "";
    map.style.setProperty("--zoom", zoom);
    view.scrollTo((left * zoom) / before - across, (top * zoom) / before - down);
  }

  function point({ target }) {
    const link = target.closest(".map-towns a"), shape = link?.firstElementChild ?? target.closest("[data-name]");
    readout.textContent = link?.getAttribute("aria-label") ?? (shape ? `${shape.dataset.name}: 0` : "");
    pointed.setAttribute("d", shape?.getAttribute("d") ?? "");
  }

  // A touch opens the town that it can only have meant, and enlarges the map where it could mean several.
  function tap(event) {
    if (!isTouch || !event.isTrusted || !event.detail) return;
    const { clientX: x, clientY: y } = event, hit = event.target.closest(".map-towns a");
    const near = links.filter((link) => distance(link, x, y) <= FINGER);
    if (zoom < closest() && near.length > 1) {
      event.preventDefault();
      zoomTo(Infinity, x, y);
      readout.textContent = "Toque no município";
    } else if (!hit && zoom === 1 && near.length === 1) {
      location.assign(near[0].getAttribute("href"));
    }
  }

  function press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    let next;
    if (event.key in STEPS) {
      next = links[links.indexOf(document.activeElement) + STEPS[event.key]];
    } else if (/^[\p{L} '-]$/u.test(event.key)) {
      typed = (event.timeStamp - typedAt < TYPING_PAUSE ? typed : "") + plain(event.key);
      typedAt = event.timeStamp;
      next = links.find((link) => plain(link.getAttribute("aria-label")).startsWith(typed));
    } else return;
    event.preventDefault();
    event.stopPropagation(); // letters are shortcuts elsewhere on a page
    next?.focus();
  }

  bar.hidden = false;
  links.forEach((link, place) => link.setAttribute("tabindex", place ? -1 : 0));
  bar.addEventListener("click", ({ target }) => target.dataset.zoom && zoomTo(target.dataset.zoom === "in" ? zoom * 2 : zoom / 2));
  for (const name of ["pointerover", "pointerleave", "focusin"]) view.addEventListener(name, point);
  view.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
  view.addEventListener("click", tap);
  view.addEventListener("keydown", press);
}

const enlivenAll = () => document.querySelectorAll(".shaded-map:has(.map-bar[hidden])").forEach(enliven);
enlivenAll();
document.addEventListener("htmx:afterSettle", enlivenAll);
