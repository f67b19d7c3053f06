// Printing the chronicle, and copying posts.
document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-print]")) window.print();
  if (!target.matches("[data-copy]")) return;
  const source = document.getElementById(target.dataset.copy);
  getSelection().selectAllChildren(source);
  // Plain HTTP on a LAN has no clipboard API.
  const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
  target.dataset.label ??= target.textContent;
  target.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (target.textContent = target.dataset.label), 1500);
});

document.addEventListener("change", ({ target }) => target.form?.matches("[data-at-once]") && target.form.submit());
