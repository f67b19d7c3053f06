// The Storyteller's menus close when something is chosen or left. The table of odds stays as it was last set.
let oddsOpen = false;

const openMenus = () => [...document.querySelectorAll(".menu[open]")];

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) if (!menu.firstElementChild.contains(target)) menu.open = false;
});

// After a click has opened a fold, Space and Enter still belong to the turn.
document.addEventListener("click", ({ target, detail }) => detail && target.closest("#screen summary, .menu summary")?.blur());

document.addEventListener("keydown", ({ key }) => key === "Escape" && openMenus().forEach((menu) => (menu.open = false)));

document.addEventListener("toggle", ({ target }) => target.matches(".chances") && (oddsOpen = target.open), true);
for (const sign of ["screen", "dialog", "htmx:afterSwap"]) {
  document.addEventListener(sign, () => document.querySelectorAll(".chances").forEach((odds) => (odds.open = oddsOpen)));
}
