// Makes the move form quick to use. It knows no rules: the server lists what each choice of cards would do.

const form = () => document.getElementById("move");
const boxes = () => [...(form()?.querySelectorAll("[name=card]") ?? [])];
const chosen = () => boxes().filter((box) => box.checked);
const instant = () => form()?.querySelector("[data-send-at]"); // a button that presses itself
let sent = null; // a move that has no answer yet: its turn, and the ids of what was pressed

document.addEventListener("change", ({ target }) => {
  if (target.name !== "card") return;
  const set = target.dataset.brings.split(" ");
  const joinsTheChosen = chosen().some((box) => box !== target && set.includes(box.value));
  if (target.checked && target.dataset.brings && !joinsTheChosen) {
    for (const box of boxes()) box.checked = set.includes(box.value);
  }
  showOffer();
  sendIfComplete();
});

function sendIfComplete() {
  if (!instant() || sent) return;
  const cards = chosen();
  if (cards.length < instant().dataset.sendAt && !cards.some((box) => box.dataset.brings)) return;
  form().requestSubmit(instant());
  for (const box of cards) box.checked = false; // free for the next pair, even before the answer comes
}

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
  for (const id of sent?.pressed ?? []) document.getElementById(id)?.classList.add("pressed");
}

document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== form()) return;
    if (sent) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const button = event.submitter;
    if (!button?.matches("[data-offer], [data-send-at]")) for (const box of boxes()) box.checked = false;
    sent = { turn: form().elements.turn.value, pressed: [button?.id, ...chosen().map((box) => box.parentNode.id)] };
    showSent();
  },
  { capture: true },
);

document.addEventListener("table:changed", () => {
  if (form()?.elements.turn.value !== sent?.turn || document.getElementById("notice")) sent = null;
  showSent();
  showOffer();
  sendIfComplete();
});
showOffer();
