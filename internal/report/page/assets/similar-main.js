// Starts the page that has only the section on similar work.

fill(byId('title'), summary.title);
showSimilar();
byId('no-similar').hidden = !byId('similar').hidden;
