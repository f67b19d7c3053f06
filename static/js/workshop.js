// The balance page and the admin's preview: htmx fetches the odds, and this keeps the reader's place.
(() => {
  const odds = document.querySelector("[data-odds]");
  const form = document.getElementById("matchup");
  const stale = odds.querySelector("[data-stale]");
  let opened = [];
  let scrolled = 0;

  odds.addEventListener("htmx:beforeSwap", () => {
    opened = [...odds.querySelectorAll("details[open]")].map((details) => details.id);
    scrolled = document.getElementById("heat-cells")?.scrollLeft;
  });

  odds.addEventListener("htmx:afterSwap", () => {
    stale.hidden = true;
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    document.getElementById("heat-cells")?.scrollTo(scrolled, 0);
    const spoken = [...odds.querySelectorAll("[data-spoken]")].map((part) => part.textContent);
    document.getElementById("spoken").textContent = spoken.join(". ");
    // A reload or a bookmark then gives the same match-up.
    if (form) history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  });

  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    (form ?? odds).addEventListener(failure, () => (stale.hidden = false));
  }

  odds.addEventListener("click", (event) => {
    const cell = event.target.closest("[data-armor]");
    if (!cell) return;
    form.elements.weapon.value = cell.closest("[data-weapon]").dataset.weapon;
    form.elements.armor.value = cell.dataset.armor;
    form.dispatchEvent(new Event("change"));
  });
})();
