// What test_browser.py asks of a page, as it is laid out at the present width.
async () => {
  await document.fonts.ready;
  // A scroll timeline starts in the frame after the layout.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

  const root = document.documentElement;
  const excerpt = (element) => element.textContent.replace(/\s+/g, " ").trim().slice(0, 80);
  const isCut = (element) =>
    element.clientWidth > 1 && // not text that is only for a screen reader
    element.scrollWidth > element.clientWidth + 1 &&
    getComputedStyle(element).overflowX !== "visible";
  const saysItScrolls = (element) =>
    ["auto", "scroll"].includes(getComputedStyle(element).overflowX) &&
    getComputedStyle(element, "::before").content.includes("Scroll");
  const cut = [...document.querySelectorAll("main *, [role=main] *")].filter(isCut);

  return {
    excess: root.scrollWidth - root.clientWidth,
    cutSilently: cut.filter((element) => !saysItScrolls(element)).map(excerpt),
    cutTables: cut.filter((element) => element.querySelector("table")).map(excerpt),
    cutEquations: cut.filter((element) => element.matches(".equation")).map(excerpt),
  };
}
