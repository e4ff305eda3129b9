// Counts down from the time left that the server sent. The device's time of day plays no part.

const URGENT = 5; // seconds
let endsAt = 0;

function restart() {
  endsAt = performance.now() + 1000 * document.getElementById("clock")?.dataset.left;
  draw();
}

function draw() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, (endsAt - performance.now()) / 1000);
  const whole = Math.ceil(left);
  clock.textContent = whole > 60 ? `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}` : whole;
  clock.style.setProperty("--left", left / clock.dataset.length);
  clock.classList.toggle("urgent", left <= URGENT);
}

document.addEventListener("clock:set", restart);
setInterval(draw, 200);
restart();
