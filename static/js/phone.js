// A player's page: it calls for their attention by title, light, vibration and, if they like, sound.
import { dialog, putAside, show, shut } from "./dialogs.js";
import "./draft.js";
import "./posting.js";
import { held } from "./screen.js";
import "./sketch.js";

const READING_MS = 2500;

const sound = document.getElementById("sound");
const muted = document.getElementById("muted");
const cue = () => document.querySelector("[data-cue]")?.dataset.cue ?? "";
const wanted = () => [...document.querySelectorAll("#cards .wanted")];
const soundIsOn = () => sound.getAttribute("aria-pressed") === "true";
let lastCue = cue();
let lastWanted = wanted().map((card) => card.id);
let lastScreen = held();
let aside = false;
let audio = null;

// A browser lets sound start only at a tap, and an iPhone stops it again when it is locked.
function wakeSound() {
  if (!soundIsOn()) return;
  audio ??= Object.assign(new AudioContext(), { onstatechange: sayIfMuted });
  audio.resume().catch(() => {});
  muted.hidden = true;
}

function sayIfMuted() {
  muted.hidden = !soundIsOn() || audio?.state === "running";
}

function chime(notes) {
  notes.forEach((pitch, place) => {
    const start = audio.currentTime + place * 0.18;
    const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
}

function call() {
  const changed = cue() !== lastCue;
  lastCue = cue();
  if (!changed || !lastCue) return;
  const soon = lastCue === "You are next";
  // The only cue that needs no permission, and an iPhone cannot vibrate.
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  document.getElementById("glow").animate({ opacity: [0, 1, 0] }, { duration: 900, iterations: soon || calm ? 1 : 3 });
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(soon ? [80] : [160, 80, 160]);
  // Notes given to a stopped clock would all sound at the next tap.
  if (soundIsOn() && audio?.state === "running") chime(soon ? [392] : [392, 587]);
}

// An open dialog must not hide an attack. It comes back afterwards, unless their turn has come: that card has the draft.
function makeWay() {
  const cards = wanted();
  const isNew = cards.some((card) => !lastWanted.includes(card.id));
  lastWanted = cards.map((card) => card.id);
  if (dialog.open && isNew) {
    aside = true;
    putAside();
  }
  const theirTurn = cards.some((card) => card.matches(".declare"));
  if (!aside || (cards.length && !theirTurn)) return;
  aside = false;
  if (theirTurn || !dialog.firstElementChild || !document.querySelector("#cards > *")) shut();
  else show();
}

// A refusal may no longer hold once the screen has changed. It stays long enough to be read.
function dropRefusal() {
  const refusal = document.querySelector("#notice [data-passing]");
  if (refusal && !dialog.open && held() !== lastScreen) setTimeout(() => refusal.remove(), READING_MS);
  lastScreen = held();
}

// The keyboard's Go would press the form's first button, which in a list of powers nobody has chosen.
function onGo(event) {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input") || target.form?.querySelector(".primary") !== null) return;
  event.preventDefault();
  target.blur();
}

document.addEventListener("keydown", onGo);
document.addEventListener("screen", call);
document.addEventListener("screen", dropRefusal);
document.addEventListener("screen", makeWay);
document.addEventListener("dialog", () => (aside = false));

const chosen = localStorage.getItem("sound");
const cannotVibrate = !navigator.vibrate && matchMedia("(pointer: coarse)").matches;
sound.setAttribute("aria-pressed", chosen === null ? cannotVibrate : chosen === "true");
sound.addEventListener("click", () => {
  sound.setAttribute("aria-pressed", !soundIsOn());
  localStorage.setItem("sound", soundIsOn());
  wakeSound();
  if (soundIsOn()) chime([587]);
  else sayIfMuted();
});
for (const sign of ["click", "touchend", "keydown"]) document.addEventListener(sign, wakeSound);
sayIfMuted();
