// Draws dots and health boxes over the sheet's plain fields, which stay the source of truth.
const sheet = document.querySelector(".sheet");
const field = (name) => sheet.elements[name];
const limits = JSON.parse(document.getElementById("limits").textContent);
const MOST_DOTS = 10;
let traitMaximum = 5;

function drawDots(input) {
  const value = Number(input.value) || 0;
  const shown = Math.min(MOST_DOTS, Math.max(Number(input.dataset.dots), traitMaximum, value));
  const dots = input.previousElementSibling;
  while (dots.children.length < shown) dots.append(document.createElement("i"));
  while (dots.children.length > shown) dots.lastChild.remove();
  [...dots.children].forEach((dot, place) => dot.classList.toggle("on", place < value));
}

const traits = [...sheet.querySelectorAll("[data-dots]")];
for (const input of traits) {
  const dots = document.createElement("span");
  dots.className = "dots";
  dots.setAttribute("aria-hidden", "true");
  input.before(dots);
  const set = (value) => {
    input.value = Math.max(0, Math.min(MOST_DOTS, value));
    drawDots(input);
  };
  dots.addEventListener("click", (event) => {
    const clicked = [...dots.children].indexOf(event.target) + 1;
    // The last filled dot empties itself, which is the way to 0.
    if (clicked) set(clicked === Number(input.value) ? clicked - 1 : clicked);
    // A phone would raise its keyboard.
    if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
  });
  let lastKey = "";
  input.addEventListener("blur", () => (lastKey = ""));
  input.addEventListener("input", () => drawDots(input));
  input.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) set(Number(input.value) + step);
    else if (/^\d$/.test(event.key)) set(lastKey + event.key === "10" ? 10 : Number(event.key));
    else return;
    lastKey = event.key;
    event.preventDefault();
  });
}

// Empty boxes show what the rules would put there.
function followGeneration() {
  const byRule = limits[field("kind").value]?.[field("generation").value];
  ["blood_pool", "blood_per_round", "trait_maximum"].forEach((name, place) => {
    field(name).placeholder = byRule?.[place] ?? "";
  });
  field("blood").placeholder = field("blood_pool").value || field("blood_pool").placeholder;
  traitMaximum = Number(field("trait_maximum").value || field("trait_maximum").placeholder) || 5;
  traits.forEach(drawDots);
}
followGeneration();
for (const name of ["kind", "generation", "blood_pool", "trait_maximum"]) {
  sheet.addEventListener("input", (event) => event.target.name === name && followGeneration());
}

const LEVELS = ["Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled", "Incapacitated"];
const WOUNDS = { "": "empty", B: "bashing", L: "lethal", A: "aggravated" };
const track = field("track");
const marks = LEVELS.map((_, place) => track.value.toUpperCase().charAt(place));
const boxes = document.createElement("span");
boxes.className = "boxes";
LEVELS.forEach((level, place) => {
  const box = document.createElement("button");
  box.type = "button";
  box.disabled = track.disabled;
  box.innerHTML = '<span class="track"><i></i></span>';
  const draw = () => {
    box.querySelector("i").className = marks[place];
    box.title = `${level}: ${WOUNDS[marks[place]]}`;
    box.setAttribute("aria-label", box.title);
  };
  box.addEventListener("click", () => {
    const order = Object.keys(WOUNDS);
    marks[place] = order[(order.indexOf(marks[place]) + 1) % order.length];
    track.value = marks.join(""); // the server sorts them worst first
    draw();
  });
  draw();
  boxes.append(box);
});
track.before(boxes);
track.hidden = true;

// Lists of gear and specialties always end in an empty row.
for (const rows of sheet.querySelectorAll("[data-rows]")) {
  const empty = rows.lastElementChild.cloneNode(true);
  rows.addEventListener("change", (event) => {
    const text = event.target.parentElement.querySelector("input");
    if (event.target.matches("select") && !event.target.value && text) text.value = "";
    if (rows.lastElementChild.querySelector("select").value) rows.append(empty.cloneNode(true));
  });
}
