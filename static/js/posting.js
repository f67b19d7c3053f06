// Sends what is posted exactly once, and shows what came of it. Opens the dialogs.
import { close, refresh, show } from "./live.js";

const dialog = document.getElementById("dialog");
const notices = document.getElementById("notices");
const notice = document.getElementById("notice");
const root = document.getElementById("live");
const headers = JSON.parse(document.body.getAttribute("hx-headers"));
// The last post that was not confirmed. Sent again unchanged, it keeps its key, and so applies once.
let unconfirmed = null;
let inFlight = 0;
let lastClicked = null;
let queue = Promise.resolve();

// For what no form posts: drags, keys and autosaves. They go one at a time, in order.
export function send(path, values) {
  queue = queue.then(() => window.htmx.ajax("POST", path, { source: root, values })).catch(() => {});
  return queue;
}

export async function ask(path, body) {
  try {
    const response = await fetch(path, body ? { method: "POST", body, headers } : {});
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

export async function openDialog(name, who) {
  const html = await ask(`dialog/${name}/${who ? `?who=${who}` : ""}`);
  if (html === null) return refresh();
  notice.replaceChildren();
  dialog.innerHTML = html;
  dialog.append(notices); // outside a modal dialog they could not be clicked
  window.htmx.process(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a touch screen a focused field would raise the keyboard over the form.
  const wanted = matchMedia("(pointer: coarse)").matches ? ["[data-shut]"] : ["[autofocus]", "[data-primary]", "input:not([type=hidden], [readonly]), select"];
  wanted.map((selector) => dialog.querySelector(selector)).find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

function shut() {
  root.append(notices);
  dialog.close();
  dialog.replaceChildren();
}

function isOurs(event) {
  return event.detail.target === document.body;
}

function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
}

function notConfirmed() {
  notice.replaceChildren(document.getElementById("unsent").content.cloneNode(true));
  refresh();
}

document.addEventListener("htmx:configRequest", (event) => {
  if (!isOurs(event)) return;
  const { elt, formData, path } = event.detail;
  // A second tap must not land on the card that the first one brings up.
  if (inFlight && elt !== root) return event.preventDefault();
  formData.delete("key");
  const body = new URLSearchParams(formData).toString();
  const again = unconfirmed?.path === path && unconfirmed.body === body;
  const post = again ? unconfirmed : { path, body, key: newKey() };
  formData.set("key", post.key);
  event.detail.post = post;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isOurs(event)) return;
  const { elt, xhr, requestConfig } = event.detail;
  const counts = elt !== root;
  const thenRoll = requestConfig.triggeringEvent?.submitter?.hasAttribute("data-then-roll");
  inFlight += counts;
  root.toggleAttribute("data-busy", inFlight > 0);
  // On the request itself, as the stream may have removed its form by now.
  xhr.addEventListener("loadend", () => {
    inFlight -= counts;
    const done = answered(xhr, elt, requestConfig.post, counts);
    if (done && thenRoll) document.querySelector("[data-dodge-roll]")?.click();
    root.toggleAttribute("data-busy", inFlight > 0);
  });
});

// The answer is patched in below. A form that the stream has removed would not inherit hx-swap="none".
document.addEventListener("htmx:beforeSwap", (event) => {
  if (isOurs(event)) event.detail.shouldSwap = false;
});

function answered(xhr, source, post, byHand) {
  if (xhr.status === 404) return close();
  if (xhr.status === 0 || xhr.status >= 500) {
    unconfirmed = post;
    return notConfirmed();
  }
  const wasUnconfirmed = unconfirmed === post;
  if (wasUnconfirmed) unconfirmed = null;
  if (xhr.status !== 200 || xhr.getResponseHeader("Refused")) {
    notice.innerHTML = xhr.status === 200 ? xhr.responseText : '<p class="notice error"></p>';
    if (xhr.status !== 200) notice.firstChild.textContent = reasonIn(xhr.responseText);
    window.htmx.process(notice);
    if (xhr.getResponseHeader("Refused") === "stale") refresh();
    return;
  }
  if (byHand || wasUnconfirmed) {
    if (dialog.open) shut();
    notice.replaceChildren();
  }
  if (source.matches("[data-reset]")) source.reset();
  show(xhr.responseText, xhr.getResponseHeader("Screen"));
  if (byHand) document.dispatchEvent(new CustomEvent("posted", { detail: source }));
  return true;
}

function reasonIn(page) {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  return (parsed.querySelector("main") ?? parsed.body).textContent.trim();
}

// The server can answer between the halves of a double click, and the second would take the next turn.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#cards button");
    if (button && event.detail > 1 && button !== lastClicked) event.preventDefault();
    else if (event.isTrusted) lastClicked = button;
  },
  true,
);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.dialog) openDialog(button.dataset.dialog, button.dataset.who);
  else if (button.hasAttribute("data-shut")) shut();
  else if (button.hasAttribute("data-dismiss")) notice.replaceChildren();
  else if (button.hasAttribute("data-resend") && unconfirmed) {
    const fields = new URLSearchParams(unconfirmed.body);
    send(unconfirmed.path, Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)])));
  }
});

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  shut();
});
dialog.addEventListener("close", () => dialog.open || root.append(notices));

// The button names its target, and the pool and odds follow every choice.
async function foresee(event) {
  const form = event.target.closest("form[data-forecast]");
  if (!form || event.target.name === "description") return;
  const name = form.querySelector("[name=target]:checked")?.dataset.name;
  if (name) for (const slot of form.querySelectorAll("[data-target-name]")) slot.textContent = name;
  const fields = new URLSearchParams(new FormData(form));
  fields.set("do", "attack");
  const asked = (form.asked = Symbol());
  const html = await ask("forecast/", fields);
  if (html !== null && form.asked === asked) form.querySelector(".forecast").innerHTML = html;
}
document.addEventListener("change", foresee);
document.addEventListener("carried", (event) => {
  const target = event.target.form?.querySelector("[name=target]:checked");
  if (target) foresee({ target });
});
