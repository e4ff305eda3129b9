// Makes the move form quick to use. It knows no rules: the server lists what each choice of cards would do.

const form = () => document.getElementById("move");
const boxes = () => [...(form()?.querySelectorAll("[name=card]") ?? [])];
const chosen = () => boxes().filter((box) => box.checked);
let sent = null; // the turn and button of a move that has no answer yet

document.addEventListener("change", ({ target }) => {
  if (target.name !== "card") return;
  const set = target.dataset.brings.split(" ");
  const joinsTheChosen = chosen().some((box) => box !== target && set.includes(box.value));
  if (target.checked && target.dataset.brings && !joinsTheChosen) {
    for (const box of boxes()) box.checked = set.includes(box.value);
  }
  showOffer();
});

function showOffer() {
  const offers = JSON.parse(form()?.dataset.offers || "{}");
  const offer = offers[chosen().map((box) => box.value).join(" ")];
  for (const label of form()?.querySelectorAll("[data-offer]") ?? []) {
    label.dataset.plain ??= label.textContent;
    label.textContent = offer?.[label.dataset.offer] ?? label.dataset.plain;
    if (label.type === "submit") label.disabled = chosen().length === 0;
  }
}

function showSent() {
  form()?.classList.toggle("pending", sent !== null);
  sent?.button?.classList.add("pressed");
}

document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== form()) return;
    if (sent) {
      event.preventDefault();
      return event.stopPropagation();
    }
    sent = { turn: form().elements.turn.value, button: event.submitter };
    showSent();
  },
  { capture: true },
);

document.addEventListener("table:changed", () => {
  if (form()?.elements.turn.value !== sent?.turn || document.getElementById("notice")) sent = null;
  showSent();
  showOffer();
});
document.addEventListener("htmx:ws:close", () => (sent = null));
showOffer();
