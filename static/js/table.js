// Watches tables arrive, and tells the other scripts: `table:leaving` before a swap, `table:changed` after.

const table = () => document.getElementById("table");
const announcer = document.getElementById("announcer");
let focusWasOnTable = false;

document.addEventListener("htmx:before:swap", (event) => {
  if (event.target.id === "sponsor") return;
  // A form's answer and a push travel separately, so the older one may come second.
  const version = event.detail.ctx.text.match(/data-version="(\d+)"/)?.[1];
  if (!version) document.dispatchEvent(new Event("table:unanswered"));
  if (!version || Number(version) < Number(table().dataset.version)) return event.preventDefault();
  focusWasOnTable ||= table().querySelector(":focus-visible") !== null;
  document.dispatchEvent(new Event("table:leaving"));
});

document.addEventListener("htmx:after:swap", (event) => {
  if (event.target.id === "sponsor") return;
  document.dispatchEvent(new Event("table:changed"));
  keepFocus();
  announce();
  // A radio button that has been touched no longer follows its `checked` attribute.
  if (!table().querySelector("#setup.htmx-request")) table().querySelector("#setup")?.reset();
});

document.addEventListener("pointerdown", () => (focusWasOnTable = false));

// A move takes its own button away. Someone on a keyboard then carries on from the next thing to do.
function keepFocus() {
  if (!focusWasOnTable || document.activeElement !== document.body) return;
  table().querySelector("#move :is([name=card], button[name=move]:enabled), [data-main]:enabled")?.focus();
}

function announce() {
  const notice = table().querySelector("#notice, #hint")?.textContent;
  const yours = table().querySelector("#move #prompt, #outcome #prompt, #lobby #prompt")?.textContent;
  const text = notice ?? [table().dataset.news, yours].filter(Boolean).join(" ");
  if (text !== announcer.textContent) announcer.textContent = text;
}

let noticeTimer;
function fadeNotice() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => document.getElementById("notice")?.remove(), 6000);
}
document.addEventListener("table:changed", fadeNotice);
fadeNotice();

// The deal check compares the final commitment with the first one that this browser was shown.
function noteCommitment() {
  const { game, commitment } = document.querySelector("[data-stage=playing] #fingerprint")?.dataset ?? {};
  if (game) localStorage[`commitment:${game}`] ??= commitment;
}
document.addEventListener("table:changed", noteCommitment);
noteCommitment();
