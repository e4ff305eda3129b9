// Lets a replay's cards fly as a table's do, and the arrow keys step through it.

document.addEventListener("htmx:before:swap", () => document.dispatchEvent(new Event("table:leaving")));
document.addEventListener("htmx:after:swap", () => {
  document.dispatchEvent(new Event("table:changed"));
  document.getElementById("announcer").textContent = document.getElementById("prompt").textContent;
  document.getElementById("seek").reset(); // a slider that has been touched no longer follows its attribute
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  document.querySelector(`#steps [aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});
