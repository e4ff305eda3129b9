// Notices a line that has gone dead without closing, says so, and mends it without losing a move.

const QUIET = 5000; // milliseconds of silence before asking the server whether it is still there
const PATIENCE = 5000; // for its answer
const banner = document.getElementById("connection");
let connection;
let heard = Date.now(); // not performance.now(), which stops while a phone sleeps
let asked = null;
let lastMove = null;
let refused = false;
let bannerTimer;

function say(text, delay = 0) {
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => (banner.textContent = text), delay);
}

function ask() {
  asked ??= Date.now();
  const seen = Number(document.getElementById("table").dataset.version);
  if (connection?.socket?.readyState === WebSocket.OPEN) connection.socket.send(JSON.stringify({ seen }));
}

// A dead socket takes minutes to admit that it has closed, so htmx is told that it has.
function reconnect() {
  if (refused || !connection?.socket) return;
  clearTimeout(connection.timer);
  connection.attempt = 0;
  connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

setInterval(() => {
  if (asked && Date.now() - asked > PATIENCE) reconnect();
  else if (!asked && Date.now() - heard > QUIET) ask();
}, 500);

const wake = () => (Date.now() - heard > QUIET + 1000 ? reconnect() : ask());
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
addEventListener("online", reconnect);

document.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  asked = Date.now();
});

let lost = false;
document.addEventListener("htmx:ws:close", () => {
  if (!refused && !lost) say(banner.dataset.sayLost, 700); // most are mended before anyone need know
  lost = true;
});

document.addEventListener("htmx:ws:after:message:outgoing", ({ detail }) => {
  lastMove = { socket: connection.socket, turn: detail.message.values.turn, data: detail.message.data };
  asked ??= Date.now();
});

document.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => {
  const reason = message.data.startsWith("{") ? JSON.parse(message.data).refused : null;
  [heard, asked, lost, refused] = [Date.now(), null, false, Boolean(reason)];
  say(reason ?? "");
  // A move that went into the old line, and that the table still waits for, is sent again.
  if (lastMove && lastMove.socket !== connection.socket) {
    if (document.querySelector("#move [name=turn]")?.value === lastMove.turn) connection.socket.send(lastMove.data);
    lastMove = null;
  }
});

for (const failure of ["htmx:error", "table:unanswered"]) {
  document.addEventListener(failure, () => lost || say(banner.dataset.sayFailed));
}
