// Light and dark. This runs before the page is drawn, so that the wrong theme never flashes.
{
  const KEY = "mcprules-theme";
  const page = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.dataset.theme ? page.dataset.theme === "dark" : system.matches);

  page.classList.add("js");
  try {
    const saved = localStorage.getItem(KEY);
    if (saved) page.dataset.theme = saved;
  } catch {
    // Without storage, the system's theme holds.
  }

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".theme");
    const showState = () => button?.setAttribute("aria-pressed", String(isDark()));
    showState();
    system.addEventListener("change", showState);
    button?.addEventListener("click", () => {
      page.dataset.theme = isDark() ? "light" : "dark";
      showState();
      try {
        localStorage.setItem(KEY, page.dataset.theme);
      } catch {
        // Without storage, the choice lasts for this page.
      }
    });
  });
}
