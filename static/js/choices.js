// A form follows its own choices: a button names the target, and a weapon offers only what it can do.
function nameTarget(form) {
  const name = form.querySelector("[name=target]:checked")?.dataset.name;
  for (const slot of name ? form.querySelectorAll("[data-target-name]") : []) {
    // Pressing the button can itself end an edit, and WebKit drops a click whose text is replaced under it.
    if (slot.textContent !== name) slot.textContent = name;
  }
}

function fitToWeapon(form) {
  const offered = form.querySelector("[name=weapon] :checked")?.dataset.offers?.split(" ");
  for (const choice of offered ? form.querySelectorAll("[data-needs]") : []) {
    // Safari shows a hidden option, and a disabled box is not sent.
    const field = choice.querySelector("input") ?? choice;
    choice.hidden = field.disabled = !offered.includes(choice.dataset.needs);
    if (field.disabled && field.selected) field.closest("select").selectedIndex = 0;
  }
}

for (const sign of ["change", "carried"]) {
  // Ahead of the forecast, which reads the form.
  document.addEventListener(sign, ({ target }) => {
    const form = target.closest("form");
    if (!form) return;
    nameTarget(form);
    fitToWeapon(form);
  }, true);
}
