// Calls a player back: the title says when it is their turn, and sounds play if they are on.

const TUNES = { card: [[220, 0.05]], turn: [[660, 0.12], [880, 0.25]], end: [[523, 0.14], [659, 0.14], [784, 0.4]] };
const soundsAreOn = () => document.documentElement.dataset.sounds === "on";
let audio;
let before = {};

function play(tune) {
  if (!soundsAreOn()) return;
  audio ??= new AudioContext();
  audio.resume();
  let at = audio.currentTime;
  for (const [frequency, length] of TUNES[tune]) {
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + length * 1.5);
    note.connect(fade).connect(audio.destination);
    note.start(at);
    note.stop(at + length * 1.5);
    at += length;
  }
}

function findNews() {
  const table = document.getElementById("table");
  const now = { turn: "yourTurn" in table.dataset, end: !!table.querySelector("#outcome"), card: table.dataset.news };
  const { title } = document.getElementById("bar").dataset;
  document.title = now.turn ? `${document.body.dataset.sayYourTurn} · ${title}` : title;
  const news = Object.keys(now).find((what) => now[what] && now[what] !== before[what]);
  before = now;
  return news;
}

document.addEventListener("table:changed", () => {
  const news = findNews();
  if (news) play(news);
});
document.addEventListener("settings:changed", ({ detail }) => detail === "sounds" && play("turn"));
// Phones let sound start only from a touch.
document.addEventListener("click", () => soundsAreOn() && (audio ??= new AudioContext()).resume());
findNews();
