// A battle on the Storyteller's page: Space plays the NPCs, and the board follows whoever is up.
let lastUp = null;

// Space is otherwise a field's or a button's own, and a red button must not answer to one press too many.
function onSpace(event) {
  const { target } = event;
  const resting = target === document.body || target.matches("#cards [data-primary], #cards .faces:placeholder-shown");
  if (event.key !== " " || !resting || !document.getElementById("battle")) return;
  event.preventDefault();
  const card = document.querySelector("#cards .wanted");
  const play = document.querySelector("[data-play]:enabled");
  if (!play || event.repeat) return;
  // What was chosen on the card is played as chosen.
  const chosen = card?.querySelector("[data-touched]:is([type=radio], [type=checkbox], select, :not(:placeholder-shown))");
  (chosen ? card.querySelector("[data-primary]") : play)?.click();
}

// Only the board scrolls: on a tablet the page must stay on the turn's card.
function showWhoIsUp() {
  const order = document.getElementById("order");
  const marked = [...order.querySelectorAll("[aria-current]")];
  const up = marked.map((row) => row.id).join();
  if (up === lastUp) return;
  lastUp = up;
  const row = marked.findLast((each) => !each.closest("details:not([open]) > ol"));
  if (!row) return;
  const [box, frame] = [row.getBoundingClientRect(), order.getBoundingClientRect()];
  order.scrollTop += Math.min(0, box.top - frame.top) || Math.max(0, box.bottom - frame.bottom);
}

document.addEventListener("keydown", onSpace, true);
// Firefox presses a button as Space comes up.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target.matches("#cards:has(#battle) [data-primary]")) event.preventDefault();
});
document.addEventListener("screen", showWhoIsUp);
showWhoIsUp();
