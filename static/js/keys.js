// The keyboard. Whatever has data-key answers to that key, if it is in sight or in a fold with data-reach.
// Enter presses one button.
import { dialog } from "./dialogs.js";
import "./menus.js";

// What these keys give on a US keyboard, without and with Shift.
const SIGNS = { Period: ".>", Comma: ",<", Slash: "/?", Semicolon: ";:", Quote: "'\"", BracketLeft: "[{", BracketRight: "]}" };
let lastCard = null;

const visible = (element) => element.checkVisibility?.() ?? element.offsetParent !== null;
const first = (scope, selector) => [...scope.querySelectorAll(selector)].find((each) => visible(each) && !each.disabled);
const isText = (element) => element.matches("textarea, input:not([type=radio], [type=checkbox])");

const foldOver = (element) => element.closest("details:not([open]) > :not(summary)")?.parentElement;

function inReach(element) {
  const fold = foldOver(element);
  if (element.disabled || element.closest("[hidden]")) return false;
  return fold ? fold.matches("[data-reach]") && visible(fold) : visible(element);
}

// The key as data-key names it. Shift decides a letter's case, and a Cyrillic or Greek letter goes by its place.
export function keyOf({ key, code, shiftKey }) {
  let plain = key;
  if (/^[^ -~]$/u.test(key)) plain = /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SIGNS[code]?.[Number(shiftKey)] ?? key;
  if (plain.length > 1) return plain;
  return shiftKey ? plain.toUpperCase() : plain.toLowerCase();
}

// The card that waits on the Storyteller, or the phone's that they have opened.
function activeCard() {
  return document.querySelector("#cards .on-a-phone:has(> details[open])") ?? document.querySelector("#cards .wanted");
}

// The one button that Enter would press now. A card with no data-primary has none.
function entersButton() {
  const active = document.activeElement;
  if (active.matches("button, summary, a")) return active;
  if (active.matches("textarea")) return null;
  const scope = active.form ?? (dialog.open ? dialog : activeCard());
  if (!scope) return null;
  const typedInto = active.form && isText(active);
  const plainly = typedInto || dialog.open;
  return first(scope, "[data-primary]") ?? (plainly ? first(scope, ".primary") : null) ?? (typedInto ? submitOf(scope) : null);
}

// In a small form, such as a roll's Dice and Difficulty, the one plain button is meant. Among several, none is.
function submitOf(form) {
  const plain = [...form.querySelectorAll("button:enabled:not([type=button], .danger, .quiet)")].filter(visible);
  return plain.length === 1 && !form.matches(".wanted, .wanted > form") ? plain[0] : null;
}

function markEnter() {
  const button = entersButton();
  for (const other of document.querySelectorAll("[data-enter]")) if (other !== button) other.removeAttribute("data-enter");
  button?.toggleAttribute("data-enter", true);
}

function focusCard() {
  const card = activeCard();
  const target = card && (first(card, "[data-focus]") ?? first(card, "[data-primary]"));
  if (target) target.focus({ preventScroll: true });
  else document.activeElement.blur();
}

// A new card takes the focus, unless the Storyteller is busy somewhere that is still there.
function follow() {
  const card = activeCard();
  const active = document.activeElement;
  const busy = dialog.open || active.closest("#sketch, #board") || (isText(active) && active.value);
  // A card that was only redrawn may have another button for Enter now.
  const moved = card?.id !== lastCard?.id || (card !== lastCard && active.matches("button"));
  if (!busy && (moved || active === document.body)) focusCard();
  lastCard = card;
  markEnter();
}

function press(element) {
  // What is chosen must be seen. A button's work shows by itself.
  if (!element.matches("button")) foldOver(element)?.toggleAttribute("open", true);
  if (element.matches("select") && element === document.activeElement) return stepOn(element);
  if (isText(element) || element.matches("select")) return element.focus();
  element.click();
  if (element.matches("summary") && element.parentElement.open) {
    if (element.dataset.key === "f") focusCard();
    else first(element.parentElement, "input, select")?.focus();
  }
}

function stepOn(list) {
  const offered = [...list.options].filter((each) => !each.disabled);
  offered[(offered.indexOf(list.selectedOptions[0]) + 1) % offered.length].selected = true;
  for (const sign of ["input", "change"]) list.dispatchEvent(new Event(sign, { bubbles: true }));
}

function onEnter(event) {
  // Held down, it would play the whole round.
  if (event.repeat) return event.preventDefault();
  const { target } = event;
  if (target !== document.body && !target.matches("input, select, dialog")) return;
  const button = entersButton();
  // Left alone, a browser would press the form's first button. A form with none is sent as it is.
  if (button || target.form?.querySelector("button")) event.preventDefault();
  button?.click();
}

// A dice field keeps only what dice are typed with, and a list with a key of its own keeps no letter.
function isForField({ key, target }) {
  if (target.matches(".faces")) return /[0-9 ,;bs]/.test(key) || (/[bs]/.test(target.value) && /[a-z]/.test(key));
  return isText(target) || target.matches("select:not([data-key])");
}

// On a Cyrillic keyboard too, the B key says botch in a dice field.
function typesInLatin(event) {
  const letter = keyOf(event);
  if (!event.target.matches(".faces") || !/^[bs]$/.test(letter)) return false;
  event.preventDefault();
  event.target.setRangeText(letter, event.target.selectionStart, event.target.selectionEnd, "end");
  return event.target.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.isComposing || !key) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Enter") target.form?.querySelector(".primary")?.click();
    return;
  }
  if (key === "Escape" && !dialog.open) {
    document.getElementById("notice").replaceChildren();
    return focusCard();
  }
  if (key === "Enter") return onEnter(event);
  if (key.length > 1 || event.repeat || isForField(event) || typesInLatin(event)) return;
  const selector = `[data-key="${CSS.escape(keyOf(event))}"]`;
  const scopes = dialog.open ? [dialog] : [activeCard(), document];
  const found = scopes.flatMap((scope) => [...(scope?.querySelectorAll(selector) ?? [])]).find(inReach);
  if (found) {
    event.preventDefault();
    press(found);
  }
});

document.addEventListener("screen", follow);
// The browser gives the focus back to what opened the dialog, which Enter would then open again.
document.addEventListener("escaped", () => activeCard() && focusCard());
document.addEventListener("posted", (event) => {
  // Whoever picks facts by keyboard stays among them, or their next Enter would publish.
  const picksFacts = document.activeElement.matches("#facts :focus-visible");
  if (!dialog.open && !picksFacts && !event.detail.form.closest("#sketch")) focusCard();
});
for (const sign of ["focusin", "focusout", "toggle", "close", "dialog"]) document.addEventListener(sign, markEnter, true);
follow();
