// Keeps what an editor has typed in this browser until it is saved, so that nothing can lose it.

const form = document.querySelector("form:has([name=version])");
const key = `unsaved:${location.pathname}`;
const fields = () => [...form.elements].filter((field) => field.name && !/^(csrf|_)/.test(field.name));
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const typed = () => JSON.stringify(Object.fromEntries(fields().map((field) => [field.id, valueOf(field)])));

const sent = sessionStorage.getItem("sent");
if (sent && document.querySelector(".messagelist .success")) localStorage.removeItem(sent);
sessionStorage.removeItem("sent");

// The version comes back with the text, so that a save made meanwhile by someone else is still noticed.
function restore(kept) {
  for (const field of fields()) field[field.type === "checkbox" ? "checked" : "value"] = kept[field.id] ?? valueOf(field);
  const note = document.getElementById("restored").content.cloneNode(true);
  note.querySelector("button").addEventListener("click", () => {
    localStorage.removeItem(key);
    location.assign(location.href);
  });
  form.prepend(note);
}

if (form) {
  const kept = JSON.parse(localStorage.getItem(key));
  const differs = (field) => field.name !== "version" && `${kept[field.id]}`.trim() !== `${valueOf(field)}`.trim();
  if (kept && fields().some(differs) && !document.querySelector(".errornote")) restore(kept);
  form.addEventListener("input", () => localStorage.setItem(key, typed()));
  form.addEventListener("submit", () => sessionStorage.setItem("sent", key));
}
