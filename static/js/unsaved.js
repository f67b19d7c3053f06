// Back gives a form its unsaved typing, over what is stored now.
// A browser would also put back values that nobody typed, so forms that save turn that off with autocomplete="off".
(() => {
  const FORMS = 'form[method="post"][autocomplete="off"]';
  const key = `unsaved ${location.pathname}${location.search}`;
  const sent = new Set();

  const ticks = (field) => ["checkbox", "radio"].includes(field.type);
  const valueOf = (field) => (ticks(field) ? field.checked : field.value);

  // The value that the server drew.
  function storedValueOf(field) {
    if (!field.options) return ticks(field) ? field.defaultChecked : field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  }

  // Each field, under a name that a fresh page gives it too.
  function fields() {
    const found = new Map();
    for (const field of document.querySelectorAll(`${FORMS} :is(input, select, textarea)[name]`)) {
      if (["hidden", "password", "file"].includes(field.type) || field.disabled) continue;
      let name = `${field.form.getAttribute("action")} ${field.name} ${ticks(field) ? field.value : ""}`;
      while (found.has(name)) name += "+";
      found.set(name, field);
    }
    return found;
  }

  addEventListener("submit", (event) => event.defaultPrevented || sent.add(event.target));

  addEventListener("pagehide", () => {
    const typed = [...fields()]
      .filter(([, field]) => !sent.has(field.form) && valueOf(field) !== storedValueOf(field))
      .map(([name, field]) => [name, storedValueOf(field), valueOf(field)]);
    if (typed.length) sessionStorage.setItem(key, JSON.stringify(typed));
    else sessionStorage.removeItem(key);
  });

  addEventListener("pageshow", ({ persisted }) => {
    // A page kept whole since it was saved would take a return to its old values for no change.
    if (persisted && [...sent].some((form) => form.matches(FORMS))) location.replace(location.href.split("#")[0]);
    if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
    for (const [name, stored, value] of JSON.parse(sessionStorage.getItem(key)) ?? []) {
      // Looked up each time, since filling the last row of a list adds another.
      const field = fields().get(name);
      if (!field || storedValueOf(field) !== stored) continue;
      field[ticks(field) ? "checked" : "value"] = value;
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  });
})();
