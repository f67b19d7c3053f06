// Brings the page up to the server's latest screen without disturbing anyone's hands.
//
// An element whose HTML is unchanged is left alone. One marked data-keyed has its children matched by id.
// Any other is replaced, and what was typed, ticked, opened, scrolled or focused in it is carried over.

const sent = new WeakMap(); // element -> the HTML that the server last gave for it
const FIELDS = "input:not([type=hidden]), select, textarea";

export function remember(element) {
  sent.set(element, element.outerHTML);
  if (element.hasAttribute("data-keyed")) [...element.children].forEach(remember);
}

export function patch(old, fresh) {
  const html = fresh.outerHTML;
  if (sent.get(old) === html) return old;
  // The synopsis being written, and a token being dragged, are their user's until let go.
  if (old.matches("[data-keep][data-touched], [data-held]")) return old;
  if (!old.hasAttribute("data-keyed") || !fresh.hasAttribute("data-keyed")) return replace(old, fresh);

  sent.set(old, html);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const wanted = [...fresh.children];
  const ids = new Set(wanted.map((child) => child.id));
  for (const child of [...old.children]) if (!ids.has(child.id)) child.remove();
  const present = new Map([...old.children].map((child) => [child.id, child]));
  wanted.forEach((child, place) => {
    const known = present.get(child.id);
    if (!known) remember(child);
    const element = known ? patch(known, child) : child;
    if (old.children[place] !== element) old.insertBefore(element, old.children[place] ?? null);
    if (!known) window.htmx.process(element);
  });
  return old;
}

function replace(old, fresh) {
  remember(fresh);
  const twins = new Map([...fresh.querySelectorAll(FIELDS)].map((field) => [nameOf(field), field]));
  let edited = null;
  for (const field of old.querySelectorAll(FIELDS)) {
    const twin = twins.get(nameOf(field));
    if (twin && field.hasAttribute("data-touched") && carry(field, twin)) edited = twin;
  }
  for (const details of [old, ...old.querySelectorAll("details[id]")]) {
    const twin = details === old ? fresh : fresh.querySelector(`[id="${details.id}"]`);
    if (twin && details.matches("details")) twin.open = details.open;
  }
  const active = old.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = old.scrollTop;
  old.replaceWith(fresh);
  fresh.scrollTop = scrolled;
  window.htmx.process(fresh);
  if (active) refocus(active, active.matches(FIELDS) ? twins.get(nameOf(active)) : twinOf(active, fresh));
  edited?.dispatchEvent(new Event("carried", { bubbles: true }));
  return fresh;
}

// A card can have two forms with fields of one name, such as the dice rolled and the dice to roll.
function nameOf(field) {
  const part = field.closest("[id]");
  const form = [...part.querySelectorAll("form")].indexOf(field.form);
  const choice = field.type === "radio" || field.type === "checkbox" ? field.value : "";
  return [part.id, form, field.type, field.name, choice].join();
}

function carry(field, twin) {
  if (field.type === "radio" && !field.checked) return false;
  if (twin.options && ![...twin.options].some((option) => option.value === field.value)) return false;
  if (field.type === "radio" || field.type === "checkbox") twin.checked = field.checked;
  else twin.value = field.value;
  twin.toggleAttribute("data-touched", true);
  return true;
}

function twinOf(active, fresh) {
  if (active.id) return document.getElementById(active.id);
  return [...fresh.querySelectorAll(active.tagName)].find((other) => other.textContent === active.textContent);
}

function refocus(active, twin) {
  twin?.focus({ preventScroll: true });
  if (twin && typeof active.selectionStart === "number") {
    twin.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}

document.addEventListener("input", (event) => event.target.toggleAttribute("data-touched", true), true);

// For an element that was changed by hand, or passed by: the next screen replaces it whatever it holds.
export function forget(element) {
  for (let each = element; each; each = each.parentElement) sent.delete(each);
}
