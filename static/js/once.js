// On every page, a tap has one effect, even if the next page arrives under the finger, and a form is sent once.
// It runs before the page is drawn. Within a fight's screen, taps.js does this work.
(() => {
  const DOUBLE_TAP_MS = 500;
  // Nobody sees something new and means to tap it sooner than this.
  const REACTION_MS = 300;
  // After this long with no answer, the form may be sent again.
  const PATIENCE_MS = 10_000;
  const SHIELD_PX = 48;

  // Lies under the finger for a moment after a tap, and takes the second.
  const shield = document.createElement("div");
  const sending = new Map(); // form -> the button that sent it
  let lowering = null;

  function raise({ x, y }) {
    clearTimeout(lowering);
    const size = `width: ${SHIELD_PX}px; height: ${SHIELD_PX}px; margin: ${-SHIELD_PX / 2}px`;
    shield.style.cssText = `position: fixed; z-index: 10; left: ${x}px; top: ${y}px; ${size}; cursor: pointer`;
    document.documentElement.append(shield);
  }

  function lowerAfter({ at }) {
    lowering = setTimeout(() => shield.remove(), Math.max(REACTION_MS, at + DOUBLE_TAP_MS - Date.now()));
  }

  function onClick({ target, detail, clientX, clientY }) {
    // A key's click has no count.
    if (!detail || !target.closest("a, button, summary") || target.closest("[data-repeats]")) return;
    const tap = { x: clientX, y: clientY, at: Date.now() };
    sessionStorage.setItem("tap", JSON.stringify(tap)); // for the next page
    if (target.closest("#live")) return;
    raise(tap);
    lowerAfter(tap);
  }

  function onSubmit(event) {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (sending.has(form)) return event.preventDefault();
    sending.set(form, submitter);
    submitter?.toggleAttribute("data-pressed", true);
    setTimeout(release, PATIENCE_MS, form);
  }

  function release(form) {
    sending.get(form)?.removeAttribute("data-pressed");
    sending.delete(form);
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", () => sessionStorage.removeItem("tap"), true);
  // Typing 6 over a 5 means 6, not 65.
  addEventListener("focusin", ({ target }) => target.matches?.("input[type=number]") && target.select());
  addEventListener("submit", onSubmit);
  addEventListener("pagehide", () => [...sending.keys()].forEach(release)); // Back may show the page just as it was
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is

  const brought = JSON.parse(sessionStorage.getItem("tap"));
  sessionStorage.removeItem("tap");
  if (brought) {
    raise(brought);
    addEventListener("DOMContentLoaded", () => lowerAfter(brought));
  }
})();
