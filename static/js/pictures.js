// Pickers: a picture that is chosen, dropped or pasted is sent at once, and the answer is the picker as it now is.
const PICKER = "[data-picker]";
const UNSENT = "The server cannot be reached, so the picture was not saved. Try again.";

async function send(picker, name, value) {
  if (picker.ariaBusy) return;
  const problem = picker.querySelector("[role=alert]");
  const body = new FormData();
  body.set(name, value);
  // Told that htmx asks, the server gives any refusal as one sentence.
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  picker.ariaBusy = "true";
  problem.textContent = "";
  try {
    const response = await fetch(picker.dataset.picker, { method: "POST", body, headers });
    const answer = await response.text();
    if (response.ok) replace(picker, answer);
    else problem.textContent = answer;
  } catch {
    problem.textContent = UNSENT;
  }
  picker.ariaBusy = null;
}

function replace(picker, html) {
  const fresh = document.createRange().createContextualFragment(html).firstElementChild;
  const focused = picker.contains(document.activeElement);
  picker.replaceWith(fresh);
  if (focused) fresh.querySelector("input").focus({ preventScroll: true });
}

// Caught on the way down, so that a form around the picker does not count it as an edit.
for (const sign of ["input", "change"]) {
  document.addEventListener(
    sign,
    (event) => {
      const picker = event.target.closest(PICKER);
      if (!picker) return;
      event.stopPropagation();
      if (sign !== "change" || !event.target.files[0]) return;
      send(picker, "picture", event.target.files[0]);
      event.target.value = "";
    },
    true,
  );
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-choose]")) target.closest(PICKER).querySelector("input").click();
  if (target.closest("[data-remove-picture]")) send(target.closest(PICKER), "remove", "true");
});

// A pasted picture goes to the picker under the pointer or in focus, or else to the first.
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // Word processors put a picture of any copied text beside it.
  if (!files[0] || (types.includes("text/plain") && event.target.matches?.("textarea, input:not([type=file])"))) return;
  const picker = [":hover", ":focus-within", ""].map((state) => document.querySelector(PICKER + state)).find(Boolean);
  if (!picker) return;
  event.preventDefault();
  send(picker, "picture", files[0]);
});

document.addEventListener("dragover", (event) => event.target.closest?.(PICKER) && event.preventDefault());

document.addEventListener("drop", (event) => {
  const picker = event.target.closest?.(PICKER);
  if (!picker) return;
  event.preventDefault();
  if (event.dataTransfer.files[0]) send(picker, "picture", event.dataTransfer.files[0]);
});
