// The screen that the page holds, and the rule for what may change it.
//
// A screen is named by a digest of what it shows. An update turns one named screen into another, and is
// swapped in only if the page holds the first. So none can land out of order, whatever any clock says.
import { keepTyping } from "./typing.js";

export const root = document.getElementById("live");
const sentAt = new WeakMap(); // request -> how many updates had landed when it left
let digest = root.dataset.screen;
let landed = 0;
let putBack = null;

// New controls work at once, and wear no old classes.
Object.assign(window.htmx.config, { defaultSettleDelay: 0, attributesToSettle: [] });

export const held = () => digest;
// The running fight's id. Between fights, nothing.
export const fightShown = () => root.querySelector("[data-fight]")?.dataset.fight ?? "";
export const digestOf = (xhr) => xhr.getResponseHeader("Screen");

// An update from the stream.
export function swapIn(html, to) {
  begin(to);
  window.htmx.swap(root, html, { swapStyle: "none", settleDelay: 0 });
  finish();
}

// A request that the server answers with an update. `source` must outlive it, as htmx looks for targets from there.
// Resolves to the request, and to whether the page is still behind its answer.
export async function exchange(verb, path, { source, target = root, values }) {
  let xhr = null;
  const note = (event) => sentAt.set((xhr = event.detail.xhr), landed);
  source.addEventListener("htmx:beforeSend", note, { once: true });
  await window.htmx.ajax(verb, path, { source, target, values, headers: { "Screen-Held": digest } }).catch(() => {});
  finish();
  const overtaken = sentAt.has(xhr) && Boolean(digestOf(xhr));
  return { xhr, overtaken, behind: overtaken && digestOf(xhr) !== digest };
}

function begin(to) {
  digest = to;
  landed += 1;
  putBack = keepTyping();
}

function finish() {
  if (!putBack) return;
  putBack();
  putBack = null;
  shown();
}

export function shown() {
  document.title = root.querySelector("[data-title]").dataset.title;
  tellTimes();
  document.dispatchEvent(new Event("screen"));
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  if (!sentAt.has(xhr)) return;
  detail.isError = false; // whoever asked says what went wrong
  if (xhr.getResponseHeader("Refused")) return;
  const follows = Boolean(digestOf(xhr)) && sentAt.get(xhr) === landed;
  if (follows) sentAt.delete(xhr);
  detail.shouldSwap = follows && xhr.responseText !== "";
  if (detail.shouldSwap) begin(digestOf(xhr));
});

// The page is not as the server thought. It now holds no known screen, so it will be redrawn whole.
document.addEventListener("htmx:oobErrorNoTarget", () => (digest = "none"));

function tellTimes() {
  for (const time of document.querySelectorAll("time[data-since]")) {
    const since = new Date(time.dataset.since * 1000);
    const minutes = (Date.now() - since) / 60000;
    const day = minutes > 12 * 60 ? { month: "short", day: "numeric" } : {};
    time.dateTime = since.toISOString();
    time.textContent = minutes < 1 ? "" : `since ${since.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" })}`;
  }
}

setInterval(tellTimes, 20000);
