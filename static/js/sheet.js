// Draws dots and health boxes over the sheet's plain fields, which stay the source of truth.
const sheet = document.querySelector(".sheet");
const field = (name) => sheet.elements[name];
const limits = JSON.parse(document.getElementById("limits").textContent);
// A higher rating shows as its number.
const MOST_DOTS_DRAWN = 10;
let traitMaximum = 5;

function drawDots(input) {
  const value = Number(input.value) || 0;
  const shown = Math.min(MOST_DOTS_DRAWN, Math.max(Number(input.dataset.dots), traitMaximum, value));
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
    input.value = Math.max(0, Math.min(Number(input.max), value));
    drawDots(input);
  };
  dots.addEventListener("click", (event) => {
    const clicked = [...dots.children].indexOf(event.target) + 1;
    // The last filled dot empties itself, which is the way to 0.
    if (clicked) set(clicked === Number(input.value) ? clicked - 1 : clicked);
    // A phone would raise its keyboard.
    if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
  });
  // A digit replaces the rating, unless it closely follows a 1 and the two make a possible one.
  let oneTypedAt = -Infinity;
  const typed = (event) => {
    const teens = 10 + Number(event.key);
    return event.timeStamp - oneTypedAt < 1000 && teens <= Number(input.max) ? teens : Number(event.key);
  };
  input.addEventListener("blur", () => (oneTypedAt = -Infinity));
  input.addEventListener("input", () => drawDots(input));
  input.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) set(Number(input.value) + step);
    else if (/^\d$/.test(event.key)) set(typed(event));
    else return;
    oneTypedAt = event.key === "1" && input.value === "1" ? event.timeStamp : -Infinity;
    event.preventDefault();
  });
}

// Empty boxes show what the rules would put there.
function followGeneration() {
  const byRule = limits[field("kind").value]?.[field("generation").value];
  // A player's form has none of these boxes.
  if (field("blood_pool")) {
    ["blood_pool", "blood_per_round", "trait_maximum"].forEach((name, place) => {
      field(name).placeholder = byRule?.[place] ?? "";
    });
    field("blood").placeholder = field("blood_pool").value || field("blood_pool").placeholder;
  }
  traitMaximum = Number(field("trait_maximum")?.value || byRule?.[2]) || 5;
  traits.forEach(drawDots);
}
followGeneration();
for (const name of ["kind", "generation", "blood_pool", "trait_maximum"]) {
  sheet.addEventListener("input", (event) => event.target.name === name && followGeneration());
}

const LEVELS = ["Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled"];
const WOUNDS = { "": "empty", B: "bashing", L: "lethal", A: "aggravated" };
const MOST_BOXES = 30;

function drawBoxes(track, boxes) {
  const own = field("health_track");
  const diceLost = (own.value.match(/\d+/g) ?? own.placeholder.split(" ")).slice(0, MOST_BOXES - 1);
  const named = (place) => (diceLost.length === LEVELS.length ? LEVELS[place] : `Box ${place + 1}`);
  const levels = [...diceLost.map((dice, place) => `${named(place)} (${-dice || 0})`), "Incapacitated"];
  // Wounds past the end of a shortened track stay in sight, to be cleared.
  while (levels.length < track.value.length) levels.push("Past the end of the track");
  const marks = levels.map((_, place) => track.value.toUpperCase().charAt(place));
  boxes.replaceChildren();
  levels.forEach((level, place) => {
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
}

if (field("health_track")) {
  const boxes = document.createElement("span");
  boxes.className = "boxes";
  boxes.toggleAttribute("data-repeats", true); // two quick taps make a lethal wound
  field("track").before(boxes);
  field("track").hidden = true;
  drawBoxes(field("track"), boxes);
  for (const name of ["health_track", "track"]) {
    field(name).addEventListener("input", () => drawBoxes(field("track"), boxes));
  }
}

// Lists of gear and specialties always end in an empty row.
for (const rows of sheet.querySelectorAll("[data-rows]")) {
  const empty = rows.lastElementChild.cloneNode(true);
  rows.addEventListener("change", (event) => {
    const text = event.target.parentElement.querySelector("input");
    if (event.target.matches("select") && !event.target.value && text) text.value = "";
    if (rows.lastElementChild.querySelector("select").value) rows.append(empty.cloneNode(true));
  });
}
