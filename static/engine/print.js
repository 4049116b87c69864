// The Print button of a page that is laid out for paper.

document.querySelector("[data-print]").addEventListener("click", () => print());
