// A form follows its own choices: a button names the target, and a weapon offers only what it can do.
const targetOf = (form) => form.querySelector("[name=target]:checked");
const sprays = (form) => Boolean(form?.querySelector("[name=fire][value=spray]:checked:enabled"));
const sprayed = (form) => (sprays(form) ? form.elements.sprayed.value.split(" ").filter(Boolean) : []);

function nameTarget(form) {
  const chips = [...form.querySelectorAll("[name=target]")];
  const order = sprayed(form);
  for (const chip of chips) chip.parentElement.dataset.place = order.indexOf(chip.value) + 1 || "";
  const names = order.map((id) => chips.find((chip) => chip.value === id)?.dataset.name);
  const name = sprays(form) ? names.join(", ") || "…" : targetOf(form)?.dataset.name;
  for (const order of form.querySelectorAll("[data-victim]")) {
    order.disabled = order.dataset.victim === targetOf(form)?.value;
  }
  for (const slot of name ? form.querySelectorAll("[data-target-name]") : []) {
    // Pressing the button can itself end an edit, and WebKit drops a click whose text is replaced under it.
    if (slot.textContent !== name) slot.textContent = name;
  }
}

function fitToWeapon(form) {
  const offered = form.querySelector("[name=weapon] :checked")?.dataset.offers?.split(" ");
  for (const choice of offered ? form.querySelectorAll("[data-needs]") : []) {
    choice.hidden = !offered.includes(choice.dataset.needs);
    // Safari shows a hidden option, and a disabled box is not sent.
    const field = choice.matches("option") ? choice : choice.querySelector(":scope > input");
    if (field) field.disabled = choice.hidden;
    if (choice.hidden && choice.selected) choice.closest("select").selectedIndex = 0;
  }
}

// Cover is the target's own, and a remembered range or position holds for one target only.
function fitToTarget(form) {
  const target = targetOf(form);
  if (!target) return;
  for (const tick of form.querySelectorAll("[data-remembered]:not([data-touched])")) {
    tick.checked = tick.dataset.remembered === target.value;
  }
  for (const grade of form.querySelectorAll("[data-covers] [data-grade]")) {
    grade.disabled = grade.dataset.grade === (target.dataset.cover ?? "");
    grade.setAttribute("aria-pressed", grade.disabled);
  }
}

for (const sign of ["change", "carried"]) {
  // Ahead of the forecast, which reads the form.
  document.addEventListener(sign, ({ target }) => {
    const form = target.closest("form");
    if (!form) return;
    fitToWeapon(form);
    fitToTarget(form);
    nameTarget(form);
  }, true);
}

// The form that acts for a phone comes with no forecast. It fetches one on opening, and at each update while open.
function weighUnfolded() {
  document.querySelector(".on-a-phone > [open] .forecast")?.dispatchEvent(new Event("unfolded"));
}

document.addEventListener("toggle", ({ target }) => target.matches(".on-a-phone > details") && weighUnfolded(), true);
document.addEventListener("screen", weighUnfolded);

// A table of odds that was opened stays open in the next forecast.
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (!target.matches(".forecast:has(> [open])")) return;
  target.addEventListener("htmx:afterSwap", () => target.querySelector("details")?.toggleAttribute("open", true), { once: true });
});

// At most one of a name is ticked.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-one-of]:checked")) return;
  for (const other of target.form.querySelectorAll(`[name=${target.name}]:checked`)) {
    if (other === target) continue;
    other.checked = false;
    other.dispatchEvent(new Event("input", { bubbles: true }));
  }
}, true);

// A spray takes its targets in the order that they are picked. Picking one again drops it.
document.addEventListener("click", ({ target: chip }) => {
  if (!chip.matches("[name=target]") || !sprays(chip.form)) return;
  const [order, field] = [sprayed(chip.form), chip.form.elements.sprayed];
  field.value = (order.includes(chip.value) ? order.filter((id) => id !== chip.value) : [...order, chip.value]).join(" ");
  for (const sign of ["input", "change"]) field.dispatchEvent(new Event(sign, { bubbles: true }));
});
