// @ts-nocheck
// Starts the page.

/** The page follows the system's theme until the button is pressed. */
function prepareTheme() {
  const root = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const other = () => ((root.dataset.theme ? root.dataset.theme === 'dark' : system.matches) ? 'light' : 'dark');
  const label = () => fill(byId('theme'), other() === 'dark' ? 'Dark theme' : 'Light theme');
  byId('theme').addEventListener('click', () => {
    root.dataset.theme = other();
    label();
    visit({ replace: true });
  });
  const chosen = readAddress().get('theme');
  if (chosen === 'dark' || chosen === 'light') root.dataset.theme = chosen;
  system.addEventListener('change', label);
  label();
}

prepareTheme();
prepareDetail();
prepareMarking();
prepareFilters();
prepareSearch();
prepareAddress();
showHeading();
showTiles();
showLooks();
showWarnings();
showHistogram();
showAdjustments();
showSimilar();
showGrid();
showProblems();
followAddress();
showMarking();
