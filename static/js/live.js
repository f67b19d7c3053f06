// Keeps the screen current: by the stream while it works, and by asking when it does not.
import { patch, remember } from "./patch.js";

const SILENCE_MS = 7000; // the server's heartbeat comes every 3 s
const RETRY_MS = 1500;
const HIDDEN_POLL_MS = 5000;

const root = document.getElementById("live");
const offline = document.getElementById("offline");
let [asOf, digest] = root.dataset.screen.split(" ");
let stream = null;
let heard = Date.now();
let asked = 0;
let asking = false;
let gone = false;

// `stamp` is the server's clock and the screen's digest. An update that was overtaken is dropped.
export function show(html, stamp) {
  const [time, fingerprint] = stamp.split(" ");
  if (gone || BigInt(time) < BigInt(asOf)) return;
  [asOf, digest] = [time, fingerprint];
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const focused = document.activeElement;
  patch(document.getElementById("screen"), document.adoptNode(holder.content.firstElementChild));
  // Moving a row in the order takes the focus off it.
  if (focused?.id && document.activeElement === document.body) document.getElementById(focused.id)?.focus();
  shown();
}

export async function refresh() {
  if (asking || gone) return;
  asking = true;
  asked = Date.now();
  try {
    const response = await fetch("screen/", { signal: AbortSignal.timeout(2500) });
    if (response.status === 404) return close();
    offline.hidden = response.ok;
    if (response.ok) show(await response.text(), response.headers.get("Screen"));
    if (response.ok && !document.hidden) listen();
  } catch {
    offline.hidden = false;
  } finally {
    asking = false;
  }
}

export function close() {
  gone = true;
  hangUp();
  root.replaceChildren(document.getElementById("gone").content.cloneNode(true));
  document.title = "Sic Transit";
}

function shown() {
  document.title = document.getElementById("screen").dataset.title;
  tellTimes();
  document.dispatchEvent(new Event("screen"));
}

function listen() {
  if (stream) return;
  heard = Date.now();
  stream = new EventSource("stream/");
  stream.addEventListener("screen", (event) => {
    hear();
    show(event.data, event.lastEventId);
  });
  stream.addEventListener("beat", (event) => {
    hear();
    if (event.data !== digest) refresh();
  });
  stream.addEventListener("error", hangUp);
}

function hear() {
  heard = Date.now();
  offline.hidden = true;
}

function hangUp() {
  stream?.close();
  stream = null;
}

function watch() {
  if (stream && Date.now() - heard > SILENCE_MS) {
    offline.hidden = false;
    hangUp();
  }
  if (!stream && Date.now() - asked > (document.hidden ? HIDDEN_POLL_MS : RETRY_MS)) refresh();
}

// A browser allows six streams a host, so a hidden tab gives its up. It still asks, to keep its title true.
function wake() {
  hangUp();
  if (!document.hidden) refresh();
}

function tellTimes() {
  for (const time of document.querySelectorAll("time[data-since]")) {
    const since = new Date(time.dataset.since * 1000);
    const minutes = (Date.now() - since) / 60000;
    const day = minutes > 12 * 60 ? { month: "short", day: "numeric" } : {};
    time.dateTime = since.toISOString();
    time.textContent = minutes < 1 ? "" : `since ${since.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" })}`;
  }
}

remember(document.getElementById("screen"));
shown();
if (!document.hidden) listen();
setInterval(watch, 500);
setInterval(tellTimes, 20000);
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("pagehide", hangUp);
