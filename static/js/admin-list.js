// Marks the rows of the equipment list that hold an unsaved edit.
document.getElementById("result_list")?.addEventListener("input", ({ target }) => {
  if (/^\d+-/.test(target.name)) target.closest("tr").classList.add("edited");
});
