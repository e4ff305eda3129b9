// The reader's choices, kept in the browser and set on <html> as data attributes. It runs before the
// first paint, so that a dark page never flashes light.

const chosen = document.documentElement.dataset;
chosen.script = ""; // for the styles, since older phones have no `@media (scripting)`
if (navigator.vibrate && matchMedia("(pointer: coarse)").matches) chosen.buzzer = ""; // computers only claim to have one
const kept = {};

function show() {
  Object.assign(chosen, kept);
  for (const input of document.querySelectorAll("#settings input")) {
    if (input.name in kept) input.checked = kept[input.name] === input.value;
  }
}

function recall() {
  try {
    Object.assign(kept, JSON.parse(localStorage.getItem("settings")));
  } catch {
    // A browser that blocks cookies blocks storage too.
  }
  show();
}

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#settings")) return;
  kept[target.name] = target.checked ? target.value : target.dataset.off;
  show();
  document.dispatchEvent(new CustomEvent("settings:changed", { detail: target.name }));
  try {
    localStorage.setItem("settings", JSON.stringify(kept));
  } catch {
    // The choice then lasts as long as the page.
  }
});

// Another tab may change them, and so may a page that the reader comes back from.
for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, recall);
addEventListener("load", () => {
  const worker = new URL("offline.js", document.querySelector("[rel=manifest]").href); // in the page's language
  navigator.serviceWorker?.register(worker, { scope: "/" }).catch(() => {});
});
recall();
