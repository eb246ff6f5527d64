// A button with `data-copy` puts that text on the clipboard.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // Browsers offer the clipboard on HTTPS and loopback only; elsewhere the person copies by hand.
  button.previousElementSibling.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = button.dataset.copied;
});
