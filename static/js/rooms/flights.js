// Cards travel to where they go. The table lists the last move's flights; this draws them, and asks for their sounds.

const LEG = 270; // milliseconds
const FLIP = 480; // for which a card turned up from the deck is shown to everyone
const DEAL = 650; // from the first card of a deal to the last
const DEALT_TO_A_RIVAL = 4; // enough to show that they are dealt to
const JUST_PAINTED = 400; // `cards.css` keeps a new page's cards back for this long
const table = () => document.getElementById("table");
const listedFlights = () => JSON.parse(table().dataset.flights || "[]");
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
const sound = (detail, delay = 0) =>
  setTimeout(() => document.dispatchEvent(new CustomEvent("sound:wanted", { detail })), delay);
let before = { places: new Map() };

// Where every card and every named element is, and how wide a card is there.
function measurePlaces() {
  const places = new Map();
  for (const element of table().querySelectorAll("[data-card], #hand, .seat, .heap, [data-anchor]")) {
    const card = element.dataset.card ? element : [...element.querySelectorAll(".card")].findLast((each) => each.offsetWidth);
    const box = (card ?? element).getBoundingClientRect();
    if (!box.width || element.closest("[data-recap], .spread")) continue;
    const width = card ? card.offsetWidth : 24;
    const place = { x: box.x + box.width / 2, y: box.y + box.height / 2, width, element };
    places.set(element.dataset.card ?? element.id, place);
  }
  return { places, flights: table().dataset.flights };
}

function flyingCard(code, width) {
  const card = document.createElement("span");
  card.className = "card flying back";
  card.setAttribute("aria-hidden", "true");
  card.translate = false;
  card.style.setProperty("--w", `${width}px`);
  if (code) {
    card.className = `card flying suit-${code.at(-1)} rank-${code.slice(0, -1)}`;
    card.appendChild(document.createElement("b")).textContent = code.slice(0, -1).replace("X", ""); // a joker has a star
  }
  return document.body.appendChild(card);
}

// Sends a card along a route of places, each with the time at which it is there. One that was hidden turns over.
function send(code, route, { hidden, landsAs }) {
  const width = Math.max(...route.map((place) => place.width));
  const [delay, end] = [route[0].at, route.at(-1).at];
  const frames = route.map((place) => ({
    translate: `${place.x - width / 2}px ${place.y - width * 0.7}px`,
    scale: place.width / width,
    rotate: `${place.tilt ?? 0}deg`,
    offset: (place.at - delay) / (end - delay),
    easing: "cubic-bezier(.3, 0, .1, 1)", // it arrives early, and is seen to rest
  }));
  const sides = (hidden && code ? ["", code] : [code]).map((side) => flyingCard(side, width));
  for (const card of sides) {
    // A card that was already in sight waits in its place; one that was not stays hidden until its time.
    if (hidden) card.animate({ opacity: [0, 0] }, delay);
    card.animate(frames, { delay, duration: end - delay, fill: "both" }).onfinish = () => card.remove();
  }
  if (sides.length > 1) {
    const timing = { delay, duration: LEG * 0.8, fill: "both" };
    sides[0].animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(0)"] }, timing);
    sides[1].animate({ transform: ["scaleX(0)", "scaleX(0)", "scaleX(1)"] }, timing);
  }
  (landsAs?.closest(".slot") ?? landsAs)?.animate({ opacity: [0, 0] }, end); // with what is written on it
  return sides.at(-1);
}

// Round the table, a card at a time.
function deal({ places }) {
  const deck = places.get("deck");
  const hands = [...table().querySelectorAll("#hand, #layout, #pile, .seat")].map((holder) => {
    const shown = [...holder.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
    const unseen = holder.matches(".seat") && !shown.length ? DEALT_TO_A_RIVAL : 0;
    return [...shown.map((code) => [code, places.get(code)]), ...Array(unseen).fill(["", places.get(holder.id)])];
  });
  for (const hand of hands) {
    hand.forEach(([code, place], number) => {
      if (!deck || !place) return;
      const at = (DEAL * number) / hand.length;
      send(code, [{ ...deck, at }, { ...place, at: at + LEG * 1.3 }], { hidden: true, landsAs: code ? place.element : null });
    });
  }
}

const isFromDeckToHand = ([, [from, to]]) => from === "deck" && to === "hand";
const isFlip = (flight) => flight[0] && flight[1][0] === "deck" && !isFromDeckToHand(flight) && !flight[1][1].startsWith("seat");
const isDeal = (flights) => flights.length > 2 && flights.every(isFromDeckToHand);

function fly(flight, now, startOf) {
  const [code, stops, beat] = flight;
  const [seen, landed] = [before.places.get(code), now.places.get(code)];
  const places = stops.map((stop) => before.places.get(stop) ?? now.places.get(stop));
  places[0] = seen ?? places[0];
  places[places.length - 1] = landed ?? places.at(-1);
  if (places.includes(undefined)) return;
  const route = places.map((place, leg) => ({ ...place, at: startOf(beat) + LEG * leg }));
  const [first, ...later] = route;
  for (const place of later) sound("card", place.at - LEG / 3);
  // A card that captures is laid across its match, so that both are seen.
  const captures = route.length > 2;
  if (captures) Object.assign(route[1], { x: route[1].x + route[1].width * 0.35, tilt: 9 });
  if (isFlip(flight)) {
    const width = Math.max(first.width, route[1].width) * 1.4;
    const raised = { ...first, width, x: Math.max(first.x, width * 0.55) };
    route.splice(0, 1, { ...first, at: first.at - FLIP }, { ...raised, at: first.at - FLIP / 2 }, raised);
    sound("flip", route[0].at);
  }
  const card = send(code, route, { hidden: !seen, landsAs: landed?.element });
  card.classList.toggle("capturing", captures);
}

function slide(from, to, delay) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 2) return;
  const timing = { duration: LEG, delay, easing: "ease", fill: "backwards" };
  to.element.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}

function showMove(flights, now) {
  const flip = flights.find(isFlip)?.[2] ?? Infinity;
  const startOf = (beat) => LEG * beat + (beat >= flip ? FLIP : 0);
  const flown = new Set(flights.map(([code]) => code));
  // The layout closes up once what is captured has left it, unless it is waiting for a tap.
  const lastLeaves = Math.max(0, ...flights.map(([, , beat]) => startOf(beat)));
  for (const [code, place] of now.places) {
    if (!place.element.dataset.card || !before.places.has(code) || flown.has(code)) continue;
    slide(before.places.get(code), place, place.element.closest("#layout:not(:has(button))") ? lastLeaves : 0);
  }
  for (const flight of flights) fly(flight, now, startOf);
}

document.addEventListener("table:leaving", () => (before = measurePlaces()));
document.addEventListener("table:changed", () => {
  const flights = listedFlights();
  // Someone who only watches is dealt nothing, but sees the deck appear.
  const deckAppeared = !flights.length && !before.places.has("deck") && table().querySelector("#deck")?.offsetWidth;
  if (table().dataset.flights === before.flights && !deckAppeared) return;
  const dealing = isDeal(flights) || deckAppeared;
  if (dealing) sound("deal");
  else if (isStill() && flights.length) sound("card");
  if (isStill()) return;
  if (dealing) deal(measurePlaces());
  else showMove(flights, measurePlaces());
});

// A page that opens on a fresh deal deals it, unless this script came so late that the cards have been seen.
const paintedAt = performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? performance.now();
if (isDeal(listedFlights()) && !isStill() && performance.now() - paintedAt < JUST_PAINTED) {
  sound("deal");
  deal(measurePlaces());
}
document.body.dataset.dealt = "";
