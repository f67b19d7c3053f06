// The Storyteller's page.
import "./battle.js";
import "./board.js";
import "./keys.js";
import "./roster.js";
import "./sketch.js";
import { send } from "./posting.js";

const PAUSE_MS = 600;
let saving = null;

// The synopsis is saved as it is written, so that a reload or another tab has it.
async function save(text) {
  clearTimeout(saving);
  if (!text.isConnected) return;
  // The words that this tab last knew to be stored, and those that it last sent. Any others are another tab's.
  const { value, saved = text.defaultValue, sent = saved } = text;
  text.sent = value;
  const round = text.form.elements.round.value;
  if (await send("draft/", { text: value, round, base: text.dataset.base, saved, sent })) text.saved = value;
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-autosave]")) return;
  clearTimeout(saving);
  saving = setTimeout(save, PAUSE_MS, target);
});

document.addEventListener("change", ({ target }) => target.matches("[data-autosave]") && save(target));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-base]");
  if (!button) return;
  const text = button.form.elements.text;
  text.dataset.base = button.dataset.base;
  if ("fill" in button.dataset) {
    text.value = button.dataset.fill;
    text.removeAttribute("data-touched");
  }
  save(text);
});

// A click on a fact leaves the focus where it was, so that Enter still publishes.
document.addEventListener("mousedown", (event) => event.target.closest(".facts button") && event.preventDefault());

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy-text]")) return;
  const { text } = target.form.elements;
  // Plain HTTP on a LAN has no clipboard API.
  const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
  if (!copied) text.select();
  target.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

// A closed fight's page is read from its top, however far the last card was scrolled.
document.addEventListener("posted", ({ detail }) => {
  if (detail.control?.name === "close") document.getElementById("cards")?.scrollTo(0, 0);
});
