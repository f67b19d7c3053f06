// A player's page: it calls for their attention by title, vibration and, if they like, sound.
import "./posting.js";
import "./sketch.js";

const sound = document.getElementById("sound");
const cue = () => document.getElementById("screen").dataset.cue ?? "";
let lastCue = cue();
let audio = null;

function chime(notes) {
  audio ??= new AudioContext();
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

document.addEventListener("screen", () => {
  const changed = cue() !== lastCue;
  lastCue = cue();
  // Browsers allow neither until the page has been touched.
  if (!changed || !lastCue || navigator.userActivation?.hasBeenActive === false) return;
  const soon = lastCue === "You are next";
  navigator.vibrate?.(soon ? [80] : [160, 80, 160]);
  if (sound.getAttribute("aria-pressed") === "true") chime(soon ? [392] : [392, 587]);
});

sound.setAttribute("aria-pressed", localStorage.getItem("sound") === "true");
sound.addEventListener("click", () => {
  const on = sound.getAttribute("aria-pressed") !== "true";
  sound.setAttribute("aria-pressed", on);
  localStorage.setItem("sound", on);
  if (on) chime([587]);
});
