// The keyboard. Whatever is visible and has data-key answers to that key; Enter is the red button.
const dialog = document.getElementById("dialog");
let lastCard = null;

const visible = (element) => element.checkVisibility?.() ?? element.offsetParent !== null;
const first = (scope, selector) => [...scope.querySelectorAll(selector)].find((each) => visible(each) && !each.disabled);
const isText = (element) => element.matches("textarea, input:not([type=radio], [type=checkbox])");

// The card that waits on the Storyteller, or the phone's that they have opened.
function activeCard() {
  return document.querySelector("#cards .on-a-phone:has(> details[open])") ?? document.querySelector("#cards .wanted");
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
  if (!busy && (card !== lastCard || active === document.body)) focusCard();
  lastCard = card;
}

function press(element) {
  if (isText(element) || element.matches("select")) return element.focus();
  element.click();
  if (element.matches("summary") && element.parentElement.open) {
    if (element.dataset.key === "f") focusCard();
    else first(element.parentElement, "input, select")?.focus();
  }
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Enter") target.form?.querySelector(".primary")?.click();
    return;
  }
  if (key === "Escape" && !dialog.open) {
    document.getElementById("notice").replaceChildren();
    return focusCard();
  }
  if (key === "Enter") {
    // Held down, it would play the whole round.
    if (event.repeat) return event.preventDefault();
    const scope = target.form ?? (dialog.open ? dialog : activeCard());
    const idle = target === document.body || target.matches("select, [type=radio], [type=checkbox]");
    const primary = idle && scope && first(scope, "[data-primary], .primary");
    if (primary) {
      event.preventDefault();
      primary.click();
    }
    return;
  }
  // A dice field keeps only what dice are typed with; a list keeps nothing that moves through it.
  const forDice = target.matches(".faces") && (/[0-9 ,;bs]/.test(key) || (/[bs]/.test(target.value) && /[a-z]/.test(key)));
  if (key.length > 1 || event.repeat || forDice || target.matches("select")) return;
  if (isText(target) && !target.matches(".faces")) return;
  const selector = `[data-key="${CSS.escape(event.shiftKey ? key : key.toLowerCase())}"]`;
  const scopes = dialog.open ? [dialog] : [activeCard(), document];
  const found = scopes.map((scope) => scope && first(scope, selector)).find(Boolean);
  if (found) {
    event.preventDefault();
    press(found);
  }
});

document.addEventListener("screen", follow);
document.addEventListener("posted", (event) => event.detail.closest("#sketch") || focusCard());
follow();
