// A double click must not make two campaigns, or spend an invitation and then find it spent.
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < 2000) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
