// Keeps a score pad in this browser, so that it is still there when its players come back.

const pad = document.getElementById("pad");
const key = `pad:${location.pathname}`;
const written = () => `?${new URLSearchParams(new FormData(pad))}`;
let asked;

if (location.search === "?new") localStorage.removeItem(key);
else if (!location.search && localStorage.getItem(key)) location.replace(localStorage.getItem(key));

pad.addEventListener("input", () => {
  localStorage.setItem(key, written());
  history.replaceState(null, "", written());
});

// An answer to an earlier state of the pad would undo what has been typed since.
pad.addEventListener("htmx:before:request", () => (asked = written()));
pad.addEventListener("htmx:before:swap", (event) => asked === written() || event.preventDefault());
