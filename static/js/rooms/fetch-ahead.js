// Once a page that can start a game is loaded and painted, fetches a room's files into the browser's cache.
// Safari has no `rel=prefetch`, and `rel=preload` would compete with the page itself.

function fetchAhead() {
  if (!document.querySelector("[name=visit]") || navigator.connection?.saveData) return;
  for (const { value } of document.getElementById("room-files").content.children) {
    fetch(value, { priority: "low" }).then((response) => response.blob()).catch(() => {});
  }
}

addEventListener("load", () => requestAnimationFrame(() => setTimeout(fetchAhead)));
