// Links within the page, the navigation, and Back. Each entry of the history holds the searches,
// filters and sorting that the reader left it with, so the rows always follow from the controls.

const folds = Array.from(document.querySelectorAll("details"));

function remember() {
  const tables = listings.map((listing) => {
    const { box, only } = controlsOf(listing);
    const sorted = listing.querySelector("[aria-sort]");
    return { query: box.value, only: !!only?.checked, by: sorted?.cellIndex, way: sorted?.ariaSort };
  });
  history.replaceState({ tables, open: folds.map((fold) => fold.open) }, "");
}

function ask(listing, query, checked) {
  const { box, only } = controlsOf(listing);
  if (box.value === query && !!only?.checked === checked) return;
  box.value = query;
  if (only) only.checked = checked;
  filter(listing);
}

function restore({ tables, open }) {
  folds.forEach((fold, index) => (fold.open = open[index]));
  listings.forEach((listing, index) => {
    const { query, only, by, way } = tables[index];
    ask(listing, query, only);
    const header = listing.querySelectorAll("thead th")[by];
    if (header && header.ariaSort !== way) sortBy(header, way);
  });
}

// A row that no verdict cites has no id, and is known by its table and its number.
function targetOf(address) {
  const [, table, row] = address.match(/^(.*)\/(\d+)$/) ?? [];
  const listing = document.getElementById(table);
  return document.getElementById(address) ?? listing?.querySelector(`[data-row="${row}"]`) ?? listing;
}

// Show what the address points to, though it be collapsed or filtered out.
function reveal() {
  const target = targetOf(decodeURIComponent(location.hash.slice(1)));
  document.querySelector(".reached")?.classList.remove("reached");
  if (!target) return;
  const fold = target.closest("details");
  if (fold) fold.open = true;
  if (listings.includes(fold) && (target.hidden || target === fold)) ask(fold, "", false);
  const isRow = target.matches("tbody");
  target.classList.toggle("reached", isRow);
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: isRow ? "center" : "start" });
}

function arrive() {
  // A new run can have replaced the file since the entry was made.
  const { state } = history;
  if (state?.tables.length === listings.length && state.open.length === folds.length) restore(state);
  else reveal();
  remember();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]:not([download])');
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    remember();
    history.pushState(null, "", link.hash);
    reveal();
  }
  remember();
});
document.addEventListener("input", remember);
document.addEventListener("toggle", ({ target }) => {
  if (folds.includes(target) && history.state.open[folds.indexOf(target)] !== target.open) remember();
}, true);
addEventListener("popstate", arrive);
arrive();

const navigation = document.querySelector("nav");
const places = Array.from(navigation.children, (link) => ({
  link,
  section: document.getElementById(link.getAttribute("href").slice(1)),
}));

function markPlace(event) {
  const { link } = places.findLast(({ section }) => section.getBoundingClientRect().top < 70) ?? places[0];
  if (link.ariaCurrent && event?.type === "scroll") return;
  navigation.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "location";
  navigation.scrollLeft = link.offsetLeft - (navigation.clientWidth - link.offsetWidth) / 2;
}

addEventListener("scroll", markPlace, { passive: true });
addEventListener("resize", markPlace);
markPlace();

for (const frame of document.querySelectorAll("figure .scroll")) {
  frame.addEventListener("click", () => frame.classList.toggle("enlarged"));
  frame.addEventListener("keydown", ({ key }) => key === "Enter" && frame.click());
}
