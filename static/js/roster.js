// The roster's search box and its quick fighter, on a new fight and in Add fighters.
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const SINGULARS = [[/(\w\w[^aeiou])ies$/i, "$1y"], [/(l|ie)ves$/i, "$1f"], [/men$/i, "man"], [/(ss|sh|ch|x)es$/i, "$1"], [/([^sui])s$/i, "$1"]];
const TIMEOUT_MS = 8000;
// Picks go one at a time, each with the rows that the last one brought.
let queue = Promise.resolve(true);
let waiting = 0;

const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const boxOf = (picker) => picker.querySelector("[role=combobox]");
const quickOf = (picker) => picker.querySelector(".quick");
const say = (picker, text) => (picker.querySelector("[role=alert]").textContent = text);

function singular(text) {
  const rule = SINGULARS.find(([ending]) => ending.test(text));
  return rule ? text.replace(...rule) : text;
}

// "3 cops", "three cops", "a cop" and "cop x3".
function read(typed) {
  const text = typed.trim();
  const before = /^(\d+)(?:\s*[x×])?(?:\s+(.*))?$/i.exec(text);
  if (before) return { count: Number(before[1]), name: before[2] ?? "" };
  const after = /^(.+?)\s+[x×]\s*(\d+)$/i.exec(text);
  if (after) return { count: Number(after[2]), name: after[1] };
  const [, first = "", rest] = /^(\S+)\s+(.+)$/.exec(text) ?? [];
  const count = /^an?$/i.test(first) ? 1 : NUMBERS.indexOf(first.toLowerCase()) + 1;
  return count ? { count, name: rest } : { count: 1, name: text };
}

// Lower is better: the whole name, words of the name, other words for it, and then its kind and gear.
function rank(option, wanted, count) {
  const name = wordsOf(option.querySelector("b").textContent);
  const also = [...name, ...wordsOf(option.dataset.also)];
  const all = [...also, ...wordsOf(option.querySelector("small").textContent)];
  const equals = (word, typed) => word === typed || word === singular(typed);
  const begins = (word, typed) => word.startsWith(typed) || equals(word, typed);
  const has = (words, fits) => wanted.every((typed) => words.some((word) => fits(word, typed)));
  const found = [has(name, equals) && name.length === wanted.length, has(name, begins), has(also, begins), has(all, begins)].indexOf(true);
  if (found < 0) return null;
  // Another era's cop must not beat this one's watchman, and "2 gladiators" are not two pairs.
  return found + ("foreign" in option.dataset ? 2.5 : 0) + ("group" in option.dataset && count > 1 && found ? 1.5 : 0);
}

function search(picker) {
  const { count, name } = read(boxOf(picker).value);
  const wanted = wordsOf(name);
  const place = (option) => Number(option.id.split("-")[1]);
  const ranked = [...picker.querySelectorAll("[data-field]")].map((option) => {
    const score = wanted.length ? rank(option, wanted, count) : 0;
    option.hidden = wanted.length ? score === null : "foreign" in option.dataset;
    return { option, score };
  });
  ranked.sort((one, other) => one.score - other.score || place(one.option) - place(other.option));
  const list = picker.querySelector("[role=listbox]");
  list.prepend(...ranked.map(({ option }) => option));
  list.scrollTop = 0;
  select(picker, wanted.length ? list.querySelector(":scope > :not([hidden])") : null);
}

function select(picker, option) {
  picker.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  option?.setAttribute("aria-selected", "true");
  option?.scrollIntoView({ block: "nearest" });
  boxOf(picker).setAttribute("aria-activedescendant", option?.id ?? "");
}

function move(picker, by) {
  const shown = [...picker.querySelectorAll("[role=option]:not([hidden])")];
  const at = shown.findIndex((option) => option.hasAttribute("aria-selected"));
  select(picker, shown.at(at < 0 && by < 0 ? -1 : (at + by) % shown.length));
}

function setText(picker, text) {
  boxOf(picker).value = text;
  search(picker);
}

// Resolves to whether they were added.
function post(picker, fields) {
  waiting += 1;
  picker.toggleAttribute("data-busy", true);
  const earlier = waiting > 1 ? queue : Promise.resolve(true);
  const sent = earlier.then(() => send(picker, fields));
  queue = Promise.all([earlier, sent]).then((results) => results.every(Boolean));
  return sent.finally(() => picker.toggleAttribute("data-busy", --waiting > 0));
}

async function send(picker, fields) {
  const body = new URLSearchParams(new FormData(picker.closest("form")));
  for (const [name, value] of Object.entries({ ...fields, fight: picker.dataset.fight })) body.set(name, value);
  try {
    const response = await fetch(picker.dataset.pick, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await response.text();
    if (response.headers.has("Refused")) say(picker, text);
    else if (response.redirected) say(picker, "Not added: you are signed out. Sign in again in another tab.");
    else if (!response.ok) say(picker, new DOMParser().parseFromString(text, "text/html").querySelector("main")?.textContent ?? text);
    else {
      picker.querySelector(".chosen").innerHTML = text;
      return true;
    }
  } catch {
    say(picker, "Not added: the server cannot be reached. Try again.");
  }
  return false;
}

async function choose(picker, option) {
  const typed = boxOf(picker).value;
  say(picker, "");
  if ("quick" in option.dataset) return openQuick(picker);
  setText(picker, "");
  const added = await post(picker, { [option.dataset.field]: option.dataset.value, count: read(typed).count });
  if (!added && !boxOf(picker).value) setText(picker, typed);
}

function showQuick(picker, shown) {
  Object.assign(quickOf(picker), { hidden: !shown, disabled: !shown });
  for (const part of picker.querySelectorAll(".search")) part.hidden = shown;
  if (!shown) boxOf(picker).focus();
}

function openQuick(picker, pasted = "") {
  const { count, name } = read(boxOf(picker).value);
  const fields = quickOf(picker).elements;
  const one = count > 1 ? singular(name) : name;
  fields.count.value = count;
  fields["quick.name"].value = one.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  if (pasted) fields["quick.text"].value = pasted;
  showQuick(picker, true);
  followText(picker);
  (pasted ? picker.querySelector("[data-make]") : fields[name ? "quick.attack" : "quick.name"]).focus();
}

// A stat block takes the place of the numbers.
function followText(picker) {
  const pasted = Boolean(quickOf(picker).elements["quick.text"].value.trim());
  for (const row of picker.querySelectorAll("[data-numbers]")) row.hidden = pasted;
}

async function make(picker) {
  if (picker.hasAttribute("data-busy")) return;
  say(picker, "");
  if (!(await post(picker, {}))) return;
  picker.querySelector("[role=listbox]").replaceChildren(picker.querySelector(".chosen template").content);
  for (const field of quickOf(picker).querySelectorAll("input, select, textarea")) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = field.options?.[0].value ?? "";
  }
  setText(picker, "");
  showQuick(picker, false);
}

// Whether the key was for the picker.
function onKey(picker, { key, target, repeat, ctrlKey, metaKey }) {
  if (target.closest(".quick")) {
    if (key === "Escape") showQuick(picker, false);
    else if (key === "Enter" && (ctrlKey || metaKey || !target.matches("textarea, button"))) make(picker);
    else return false;
  } else if (target !== boxOf(picker)) return false;
  else if (key === "ArrowDown" || key === "ArrowUp") move(picker, key === "ArrowUp" ? -1 : 1);
  else if (key === "Escape" && target.value) setText(picker, "");
  else if (key !== "Enter") return false;
  else if (!repeat) {
    const option = picker.querySelector("[aria-selected]");
    if (option) choose(picker, option);
    else target.form.querySelector("[data-go]").click();
  }
  return true;
}

// In the capture phase, and so ahead of the fight screen's own keys.
function on(sign, handle) {
  document.addEventListener(
    sign,
    (event) => {
      const picker = event.target.closest?.("form")?.querySelector(".picker");
      if (picker) handle(picker, event);
    },
    true,
  );
}

on("keydown", (picker, event) => {
  if (!event.isComposing && onKey(picker, event)) event.preventDefault();
});

on("input", (picker, { target }) => {
  if (target === boxOf(picker)) search(picker);
  if (target.name === "quick.text") followText(picker);
});

on("paste", (picker, event) => {
  const text = event.clipboardData.getData("text").trim();
  if (event.target !== boxOf(picker) || !(text.includes("\n") || text.length > event.target.maxLength)) return;
  event.preventDefault();
  openQuick(picker, text);
});

// The focus stays in the box, for the next one.
on("mousedown", (picker, event) => event.target.closest("[role=option]") && event.preventDefault());

on("click", (picker, { target, detail }) => {
  // After the first tap of two, another fighter lies under the finger.
  if (detail > 1) return;
  const option = target.closest("[role=option], [data-quick]");
  if (option) choose(picker, option);
  else if (target.closest("[data-make]")) make(picker);
  else if (target.closest("[data-back]")) showQuick(picker, false);
  else if (target.closest("[data-remove]")) {
    target.closest("li").remove();
    if (!detail) boxOf(picker).focus();
  }
});

// Nobody who was typed in is left behind.
on("submit", (picker, event) => {
  const { target: form, submitter } = event;
  const unfinished = !quickOf(picker).hidden || boxOf(picker).value.trim();
  if (!waiting && !unfinished) return;
  event.preventDefault();
  event.stopPropagation();
  if (waiting) queue.then((added) => added && form.isConnected && setTimeout(() => form.requestSubmit(submitter)));
  else if (quickOf(picker).hidden) {
    say(picker, `“${boxOf(picker).value.trim()}” is not on the roster yet. Choose from the list, or empty the box.`);
    boxOf(picker).focus();
  } else say(picker, "The quick fighter is not on the roster yet. Add them, or go back.");
});

// On the roster's own page, Back brings back the rows that were picked, unless what is stored for them has changed.
const rows = () => Object.fromEntries([...document.querySelectorAll(".roster > li")].map((row) => [row.id, row.outerHTML]));
if (document.querySelector(".prepare")) {
  const key = `picked ${location.pathname}`;
  const stored = rows();
  let sent = false;
  addEventListener("submit", (event) => (sent = !event.defaultPrevented));
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(sent ? [{}, {}] : [stored, rows()])));
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    const [before, left] = JSON.parse(sessionStorage.getItem(key)) ?? [{}, {}];
    for (const id of Object.keys({ ...before, ...left })) {
      if (before[id] !== stored[id] || before[id] === left[id]) continue;
      if (id in stored) document.getElementById(id).outerHTML = left[id] ?? "";
      else document.querySelector(".roster").insertAdjacentHTML("beforeend", left[id]);
    }
  }
}
