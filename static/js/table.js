// The table screen. Nobody can scroll a TV, so each part is sized to its room, and a long synopsis turns its own pages.
// No text goes below what can be read across a room: what would not fit at that size is left out, the least needed first.
import "./live.js";

const ROLL_MS = 450; // between rolls that came in one update
const LONGEST_FALL_MS = 1800;
const WORD_MS = 450; // read aloud, without hurry
const PAUSE_MS = 8000;
const SMALLEST_HEADLINE = 0.4;
const LARGEST = 1.4;
const SMALLEST_STORY = 1.2; // below this it is paged
const LARGEST_STORY = 2.6;

const part = (id) => document.getElementById(id);
const fallen = new WeakSet();
let fittedOrder = null;
let telling = null;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// Gives the box the largest text, between these two, with which all of it fits.
function fit(box, least, most) {
  const fitsAt = (size) => (box.style.setProperty("--fit", size), !overflows(box));
  if (fitsAt(most)) return most;
  while (most - least > 0.02) {
    const middle = (least + most) / 2;
    if (fitsAt(middle)) least = middle;
    else most = middle;
  }
  fitsAt(least);
  return least;
}

const all = (box, selector) => [...box.querySelectorAll(selector)];
const leaveOut = (parts, out) => parts.forEach((each) => each.toggleAttribute("data-out", out));

function makeRoom(box, spare, afterEach) {
  for (const each of spare) {
    if (!overflows(box)) return;
    leaveOut([each], true);
    afterEach?.();
  }
}

// The roomiest layout that holds everyone. Failing that, whoever is up stays, and those who come next.
function fitOrder(order) {
  const [rows, rest] = [all(order, "li"), order.querySelector(".rest")];
  leaveOut(rows, false);
  rest.textContent = "";
  for (const layout of part("sketch") ? ["roomy", "list"] : ["roomy", "list", "two", "three"]) {
    order.dataset.layout = layout;
    fit(order, 1, layout === "roomy" ? LARGEST : 1.15);
    if (!overflows(order)) return;
  }
  const spare = [...all(order, "li.down:not(.current)"), ...all(order, "li.done"), ...all(order, "li:not(.current)").reverse()];
  makeRoom(order, spare, () => (rest.textContent = `and ${all(order, "[data-out]").length} more`));
}

// The latest action is as large as it can be. What came before has the room that is left.
function fitSpotlight(spotlight) {
  const earlier = all(document, "#margin p:not(.aside)").reverse();
  const ranked = ["#opener q", ".aside", "#opener h2", ".cast", ".roll", "#result q", "#result > p:not(.verdict)"];
  const spare = ranked.flatMap((selector) => all(spotlight, selector));
  leaveOut([...spare, ...all(document, ".aside")], false);
  leaveOut(earlier, true);
  fit(spotlight, 1, LARGEST);
  makeRoom(spotlight, spare);
  leaveOut(earlier, false);
  makeRoom(part("margin").parentElement, [...earlier, ...all(part("margin"), "#sketch .aside")]);
}

function fitStory(story) {
  story.removeAttribute("data-paged");
  fit(story, SMALLEST_STORY, LARGEST_STORY);
  story.toggleAttribute("data-paged", overflows(story));
  telling.pages = Math.round(story.scrollWidth / story.clientWidth);
  telling.page %= telling.pages;
  story.scrollLeft = telling.page * story.getBoundingClientRect().width;
  part("told").querySelector("[data-page]").textContent = telling.pages > 1 ? ` · ${telling.page + 1} of ${telling.pages}` : "";
}

// A synopsis fills the screen for as long as it takes to read. Then the order and the diagram come back beside it.
function turnPage() {
  telling.page += 1;
  if (telling.page >= telling.pages && !telling.told.hasAttribute("data-last")) {
    telling.page = 0;
    document.body.removeAttribute("data-telling");
  }
  telling.timer = null;
  arrange();
}

function followSynopsis(told) {
  if (told === telling?.told) return;
  const words = told?.querySelector(".story").textContent;
  // The whole screen may be redrawn in the middle of a reading.
  if (told && words === telling?.words) return void (telling.told = told);
  clearTimeout(telling?.timer);
  telling = told && { told, words, page: 0, pages: 1, timer: null };
  document.body.toggleAttribute("data-telling", Boolean(told));
}

// Rolls that arrive together fall one after another, and the outcome last.
function letFall() {
  const fresh = [...document.querySelectorAll("[data-falls]")].filter((row) => !fallen.has(row));
  const gap = Math.min(ROLL_MS, LONGEST_FALL_MS / fresh.length);
  fresh.forEach((row, place) => {
    fallen.add(row);
    row.style.setProperty("--wait", `${Math.round(place * gap)}ms`);
    row.querySelectorAll(".dice i").forEach((die, nth) => die.style.setProperty("--nth", Math.min(nth, 12)));
  });
}

function arrange() {
  followSynopsis(part("told"));
  if (!part("floor")) return;
  letFall();
  fit(part("status"), SMALLEST_HEADLINE, 1);
  const order = part("order");
  const room = [innerWidth, innerHeight, Boolean(part("sketch")), order.clientHeight].join();
  if (fittedOrder?.order !== order || fittedOrder.room !== room) fitOrder(order);
  fittedOrder = { order, room };
  if (!telling) return void fitSpotlight(part("spotlight"));
  fitStory(telling.told.querySelector(".story"));
  telling.timer ??= setTimeout(turnPage, PAUSE_MS + (telling.words.trim().split(/\s+/).length * WORD_MS) / telling.pages);
}

arrange();
document.addEventListener("screen", arrange);
window.addEventListener("resize", arrange);
// The time that someone has been awaited appears by itself, with no update.
setInterval(arrange, 20000);
