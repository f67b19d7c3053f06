// Copies links, and keeps the list of seats current while it is on screen.
(() => {
  if (window.inviteIsLive) return; // the block may be swapped in more than once
  window.inviteIsLive = true;

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy-link]");
    if (!button) return;
    const link = button.parentElement.querySelector("input[readonly]");
    link.select();
    // Plain HTTP on a LAN has no clipboard API.
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });

  async function refresh() {
    const seats = document.querySelector("[data-seats]");
    if (!seats?.offsetParent || document.hidden) return;
    const response = await fetch(seats.dataset.seats);
    if (response.status !== 200) return;
    const html = await response.text();
    if (!seats.isConnected) return;
    const section = seats.parentElement;
    seats.outerHTML = html;
    window.htmx.process(section);
  }

  // A server that is away is asked again at the next beat.
  const beat = () => refresh().catch(() => {}).finally(() => setTimeout(beat, 2000));
  setTimeout(beat, 2000);
})();
