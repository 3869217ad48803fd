// Light and dark. This runs before the page is drawn, so that the wrong theme never flashes.
{
  const KEY = "mcprules-theme";
  const page = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.dataset.theme ? page.dataset.theme === "dark" : system.matches);

  const showState = () => document.querySelector(".theme")?.setAttribute("aria-pressed", String(isDark()));
  const load = () => {
    try {
      const saved = localStorage.getItem(KEY);
      if (saved) page.dataset.theme = saved;
    } catch {
      // Without storage, the system's theme holds.
    }
    showState();
  };

  page.classList.add("js");
  load();
  // The choice may have been made on a later page, or in another tab.
  addEventListener("pageshow", load);
  addEventListener("storage", load);
  system.addEventListener("change", showState);

  addEventListener("DOMContentLoaded", () => {
    showState();
    document.querySelector(".theme")?.addEventListener("click", () => {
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
