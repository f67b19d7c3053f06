// A player's half-written action. It is one draft, in whichever form shows it, until it is sent or discarded.
import { fightShown } from "./screen.js";
import { isChoice } from "./typing.js";

const FORMS = "form:has([name=slot])";
// The same form spends blood, uses a power that takes no action, and puts the turn off. The action is still to come.
const KEEPS_THE_DRAFT = /"do":"spend"|"at_once":true|^defer_to_end$/;

// For each fighter whom this phone plays: what is being written, and what was last readied.
function load() {
  const stored = JSON.parse(localStorage.getItem(location.pathname));
  return stored?.fight === fightShown() ? stored : { fight: fightShown(), drafts: {}, sent: {} };
}

function change(edit) {
  const stored = load();
  edit(stored);
  localStorage.setItem(location.pathname, JSON.stringify(stored));
}

const whose = (form) => form.elements.by.value;
const fieldsOf = (form) => [...form.querySelectorAll("[name]:is(input:not([type=hidden]), select, textarea)")];

// Two lists of traits share a name, as do the ticks of several targets.
function keyOf(field) {
  if (field.type === "checkbox") return `${field.name} ${field.value}`;
  const namesakes = fieldsOf(field.form).filter((each) => each.name === field.name);
  return `${field.name}#${field.type === "radio" ? 0 : namesakes.indexOf(field)}`;
}

function note({ target: field }) {
  if (!field.name || !field.form?.matches(FORMS)) return;
  change(({ drafts }) => {
    (drafts[whose(field.form)] ??= {})[keyOf(field)] = field.type === "checkbox" ? field.checked : field.value;
  });
  field.form.toggleAttribute("data-drafted", true);
}

// Returns whether the field has changed.
function fill(field, value) {
  const [property, wanted] = isChoice(field) ? ["checked", value === true || value === field.value] : ["value", value];
  const offered = field.options ? [...field.options].some((each) => each.value === value) : field.type !== "radio" || wanted;
  if (value === undefined || !offered || field[property] === wanted) return false;
  // A squad's chip and its member's have one value.
  if (field.type === "radio" && field.form.elements[field.name].value === value) return false;
  field[property] = wanted;
  field.toggleAttribute("data-touched", true);
  // Nothing is sent that its player cannot see.
  field.closest("details")?.toggleAttribute("open", true);
  return true;
}

function show() {
  if (document.getElementById("lapsed") && Object.keys(load().sent).length) change(bringBack);
  const { drafts } = load();
  for (const form of document.querySelectorAll(FORMS)) {
    const draft = drafts[whose(form)];
    form.toggleAttribute("data-drafted", Boolean(draft));
    const filled = fieldsOf(form).filter((field) => draft && fill(field, draft[keyOf(field)]));
    if (filled.length) form.dispatchEvent(new Event("carried", { bubbles: true }));
  }
}

// A readied action that is taken back or called off is a draft again.
function bringBack(stored) {
  Object.assign(stored, { drafts: { ...stored.sent, ...stored.drafts }, sent: {} });
}

function clear(by) {
  change(({ drafts }) => delete drafts[by]);
  for (const form of document.querySelectorAll(FORMS)) {
    if (whose(form) !== by || !form.hasAttribute("data-drafted")) continue;
    form.reset();
    for (const field of fieldsOf(form)) field.removeAttribute("data-touched");
    form.dispatchEvent(new Event("carried", { bubbles: true }));
  }
}

function onPosted({ detail: { form, control } }) {
  if (form.id === "readied") change(bringBack);
  else if (form.matches(FORMS) && !KEEPS_THE_DRAFT.test(control.value)) {
    const by = whose(form);
    change((stored) => (stored.sent = document.getElementById("readied") ? { [by]: stored.drafts[by] } : {}));
    clear(by);
  }
  show();
}

document.addEventListener("input", note);
document.addEventListener("posted", onPosted);
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-discard]")) return;
  clear(whose(target.closest("form")));
  show();
});
for (const sign of ["screen", "dialog"]) document.addEventListener(sign, show);
// By now htmx listens, and so weighs the draft.
window.addEventListener("DOMContentLoaded", show);
