// Sends what is posted exactly once, one post at a time, and says what came of it.
import "./choices.js";
import { dialog, shut } from "./dialogs.js";
import { close, refresh } from "./live.js";
import { digestOf, exchange, fightShown, root } from "./screen.js";
import { underWay } from "./taps.js";

const notice = document.getElementById("notice");
let queue = Promise.resolve();
let awaited = false; // a tap's answer
let lost = null;

// A post with no answer keeps its key, and so applies once, for as long as the page offers to send it again.
const unconfirmed = () => (notice.querySelector("[data-resend]") ? lost : null);
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
const tell = (name) => notice.replaceChildren(document.getElementById(name).content.cloneNode(true));

// For what no form posts: drags, keys and autosaves.
export function send(path, values) {
  const fields = Object.entries(values).filter(([, value]) => value !== undefined);
  return deliver({ path, body: new URLSearchParams(fields).toString(), key: newKey() });
}

// Resolves to whether it was taken.
function deliver(post) {
  post.fight ??= fightShown();
  queue = queue.then(() => posted(post), () => posted(post));
  return queue;
}

async function posted(post) {
  const values = new FormData();
  for (const [name, value] of new URLSearchParams(post.body)) values.append(name, value);
  values.set("key", post.key);
  values.set("fight", post.fight);
  const { xhr, behind } = await exchange("POST", post.path, { source: root, values });
  if (digestOf(xhr)) {
    notice.querySelector("[data-passing]")?.remove();
    if (behind) await refresh();
    return true;
  }
  if (xhr.status === 404) close();
  else if (xhr.status === 0 || xhr.status >= 500) notConfirmed(post, xhr);
  else if (xhr.status !== 200) say("failed", reasonIn(xhr.responseText));
  else if (xhr.getResponseHeader("Refused") === "stale") refresh();
  return false;
}

function notConfirmed(post, xhr) {
  lost = post;
  say("unsent", xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "");
  refresh();
}

function say(name, reason) {
  tell(name);
  notice.querySelector("[data-reason]").textContent = reason;
}

function reasonIn(page) {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  return (parsed.querySelector("main") ?? parsed.body).textContent.trim();
}

async function tapped(post, control) {
  if (awaited) return;
  awaited = true;
  const done = underWay(control);
  const sentFrom = dialog.open ? dialog.firstElementChild : null;
  const taken = await deliver(post).finally(() => (awaited = false));
  if (taken) {
    if (sentFrom?.isConnected) shut(); // but not one that was opened meanwhile
    notice.replaceChildren();
    const { source } = post;
    if (source?.matches("[data-reset]")) (document.getElementById(source.id) ?? source).reset();
    document.dispatchEvent(new CustomEvent("posted", { detail: { form: source ?? root, control: post.control } }));
    if (post.control?.hasAttribute("data-then-roll")) document.querySelector("[data-dodge-roll]")?.click();
  }
  done();
  return taken;
}

// htmx gathers a form's values, and then sends them from the root: an update may remove the form before its answer comes.
document.addEventListener("htmx:configRequest", async (event) => {
  const { elt, target, verb, path, formData, errors, triggeringEvent } = event.detail;
  if (verb !== "post" || target !== root || elt === root || errors.length) return;
  event.preventDefault();
  const control = triggeringEvent?.submitter ?? elt;
  const body = new URLSearchParams(formData).toString();
  const again = unconfirmed()?.path === path && unconfirmed().body === body;
  const post = again ? lost : { path, body, key: newKey(), source: elt, control };
  if ((await tapped(post, control)) && again) tell("resent");
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.hasAttribute("data-dismiss")) notice.replaceChildren();
  if (button?.hasAttribute("data-resend")) tapped(lost, button);
});
