// The dialog. Whatever has hx-target="#dialog" opens it.
import { refresh } from "./live.js";
import { fightShown, root } from "./screen.js";
import { underWay } from "./taps.js";
import "./ticks.js";

export const dialog = document.getElementById("dialog");
// The notices and the shield move in with it, as nothing outside a modal dialog can be tapped.
const overlay = document.getElementById("overlay");
// While one is on its way: the keys pressed meanwhile, which are meant for it.
let typedAhead = null;
let lastFight = fightShown();

export function openDialog(name, who) {
  return window.htmx.ajax("GET", `dialog/${name}/`, { source: dialog, target: dialog, values: who ? { who } : {} }).catch(() => {});
}

export function show() {
  dialog.append(overlay);
  if (!dialog.open) dialog.showModal();
  // On a touch screen a focused field would raise the keyboard over the form.
  const wanted = matchMedia("(pointer: coarse)").matches
    ? ["[data-shut]"]
    : ["[autofocus]", "[data-primary]", "input:not([type=hidden], [readonly]), select"];
  wanted.map((selector) => dialog.querySelector(selector)).find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

// Out of sight, with all that was typed in it, until `show`.
export function putAside() {
  root.append(overlay);
  dialog.close();
}

export function shut() {
  putAside();
  dialog.replaceChildren();
}

function opened() {
  document.getElementById("notice").replaceChildren();
  show();
  dialog.scrollTop = 0;
  document.dispatchEvent(new Event("dialog"));
}

// What was set on the form that a dialog is opened from still counts in it. Its own choices are left out.
function carryOver(from) {
  const to = dialog.querySelector("form");
  const touched = [...from.querySelectorAll("[data-touched]:not([name^=target], [name=weapon], [name=aim])")];
  const twins = touched.map((field) => {
    const ticked = field.type === "checkbox" ? `[value="${field.value}"]` : "";
    const twin = to?.querySelector(`[name="${field.name}"]${ticked}`);
    if (twin?.type !== field.type) return null;
    Object.assign(twin, field.type === "checkbox" ? { checked: field.checked } : { value: field.value });
    twin.toggleAttribute("data-touched", true);
    twin.closest("details")?.toggleAttribute("open", true);
    return twin;
  });
  if (twins.some(Boolean)) to.dispatchEvent(new Event("carried", { bubbles: true }));
}

function pressAgain({ key, code, shiftKey }) {
  const field = document.activeElement;
  const unused = field.dispatchEvent(new KeyboardEvent("keydown", { key, code, shiftKey, bubbles: true, cancelable: true }));
  if (!unused || !field.matches("textarea, input:not([type])")) return;
  field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const { target, elt, xhr } = event.detail;
  if (target !== dialog) return;
  if (typedAhead !== null) return event.preventDefault();
  const done = underWay(elt === dialog ? null : elt);
  const from = elt.matches("[data-carries]") && elt.form;
  typedAhead = [];
  xhr.addEventListener("loadend", () => {
    const keys = typedAhead;
    typedAhead = null;
    if (xhr.status === 200) {
      opened();
      if (from) carryOver(from);
      keys.forEach(pressAgain);
    } else refresh();
    done();
  });
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target === dialog && event.detail.shouldSwap) root.append(overlay);
});

window.addEventListener(
  "keydown",
  (event) => {
    const types = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (typedAhead === null || !(types || event.key === "Enter")) return;
    if (types) typedAhead.push(event);
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// A dialog ends with its fight, even one that was put aside.
document.addEventListener("screen", () => {
  if (lastFight !== fightShown()) shut();
  lastFight = fightShown();
});

document.addEventListener("click", ({ target }) => target.closest("[data-shut]") && shut());

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  shut();
  document.dispatchEvent(new Event("escaped"));
});
dialog.addEventListener("close", () => dialog.open || root.append(overlay));
