// What was typed, ticked, opened, scrolled or focused outlives the swap that replaces it.
const FIELDS = "input:not([type=hidden]), select, textarea";
// The synopsis being written, and a diagram being dragged on, are their user's until let go.
const IN_HAND = "[data-keep][data-touched], [data-held]";

const all = (selector) => [...document.getElementById("screen").querySelectorAll(selector)];
export const isChoice = (field) => field.type === "radio" || field.type === "checkbox";

// Call it before a swap, and what it returns afterwards.
export function keepTyping() {
  const touched = all("[data-touched]").map((field) => [field, nameOf(field)]);
  const folds = all("details[id]");
  const scrolls = all("[id]").map((part) => [part, part.scrollTop]).filter(([, top]) => top);
  const [forecast] = all(".on-a-phone > [open] .forecast");
  const active = document.activeElement;
  const activeName = active.closest("#screen") && nameOf(active);

  return () => {
    const edited = new Set();
    for (const [field, name] of touched) {
      const twin = !field.isConnected && all(field.tagName).find((each) => each.name === field.name && nameOf(each) === name);
      if (twin && carry(field, twin)) edited.add(twin.form);
    }
    for (const fold of folds) if (!fold.isConnected) document.getElementById(fold.id)?.toggleAttribute("open", fold.open);
    for (const [part, top] of scrolls) if (!part.isConnected) document.getElementById(part.id)?.scrollTo({ top });
    // It comes empty, and is fetched. Until then the last one holds its place.
    if (forecast && !forecast.isConnected) {
      document.getElementById(forecast.closest("[id]").id)?.querySelector(".forecast")?.append(...forecast.childNodes);
    }
    if (activeName && !active.isConnected) refocus(active, all(active.tagName).find((each) => nameOf(each) === activeName));
    for (const form of edited) form?.dispatchEvent(new Event("carried", { bubbles: true }));
  };
}

// A card can have two forms with fields of one name, such as the dice rolled and the dice to roll.
function nameOf(element) {
  const ids = [];
  for (let part = element.closest("[id]"); part; part = part.parentElement?.closest("[id]")) ids.push(part.id);
  if (element.id) return ids.join();
  if (!element.matches(FIELDS)) return [ids, element.textContent].join();
  const form = [...element.closest("[id]").querySelectorAll("form")].indexOf(element.form);
  return [ids, form, element.type, element.name, isChoice(element) ? element.value : ""].join();
}

function carry(field, twin) {
  if (field.type === "radio" && !field.checked) return false;
  if (twin.options && ![...twin.options].some((option) => option.value === field.value)) return false;
  if (isChoice(field)) twin.checked = field.checked;
  else twin.value = field.value;
  twin.toggleAttribute("data-touched", true);
  return true;
}

function refocus(active, twin) {
  twin?.focus({ preventScroll: true });
  // A number has no caret to read. Its typing goes on at the end.
  if (twin?.matches("[type=number][data-touched]")) Object.assign(twin, { value: "" }).value = active.value;
  if (twin && typeof active.selectionStart === "number") twin.setSelectionRange(active.selectionStart, active.selectionEnd);
}

document.addEventListener("input", (event) => event.target.toggleAttribute("data-touched", true), true);

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  if (!(fragment instanceof DocumentFragment)) return; // an insertion or a deletion
  if (target.matches(IN_HAND)) detail.shouldSwap = false;
  for (const kept of target.querySelectorAll(IN_HAND)) {
    const twin = fragment.querySelector(`[id="${kept.id}"]`);
    // In another round's card it is another text.
    if (twin?.parentElement.closest("[id]").id === kept.parentElement.closest("[id]").id) twin.toggleAttribute("hx-preserve", true);
  }
});
