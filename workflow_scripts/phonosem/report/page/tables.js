// Sorting, searching and filtering. Each row is a tbody, so that what it opens to show moves and
// hides with it.

const listings = Array.from(document.querySelectorAll(".listing:has(table)"));

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function sortBy(header, direction) {
  const table = header.closest("table");
  const sign = direction === "ascending" ? 1 : -1;
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction);
  const numeric = header.classList.contains("number");
  const rows = Array.from(table.tBodies, (body) => {
    const cell = body.rows[0].cells[header.cellIndex];
    const text = cell.textContent;
    return { body, text, value: Number(cell.dataset.value?.replace("inf", "Infinity")) };
  });
  const collator = new Intl.Collator("en", { numeric: true });
  rows.sort((a, b) => {
    // An empty cell is no small number: it goes last in either direction.
    if (!a.text || !b.text) return !a.text - !b.text;
    return sign * (numeric ? a.value - b.value : collator.compare(a.text, b.text));
  });
  table.append(...rows.map((row) => row.body));
}

// Each word as it is written, and as it is compared. Slashes and brackets are notation, so
// dark(est) is darkest and /ɡl/- is gl-.
function wordsOf(text) {
  const written = text.replace(/(\p{L})\/(?=\p{L})/gu, "$1 ").split(/\s+|[、，]|,(?!\d)/);
  const folded = (word) =>
    word.normalize("NFKC").toLowerCase().replace(/[−–]/g, "-").replaceAll("ɡ", "g")
      .replace(/[()[\]/"“”,]|[.;:]$|^‘(?=.*’$)|(?<=^‘.*)’$/g, "");
  return written.map((word) => ({ word, key: folded(word) })).filter(({ key }) => key);
}

// A term is a whole word, in which * is any letters. Without a hyphen it also finds gl- and -ump.
function matcher({ key }) {
  const parts = key.split(/\*+/).map((part) => part.replace(/[\\^$.+?{}|]/g, "\\$&"));
  const pattern = new RegExp(`^${/^[-\d]/.test(key) ? "" : "-?"}${parts.join(".*")}-?$`);
  return (word) => pattern.test(word.key);
}

const searchable = new WeakMap();

function textOf(list, type) {
  return Array.from(list.childNodes, (node) => (node.nodeType === type ? node.textContent : " ")).join("");
}

function fieldsOf(body) {
  if (!searchable.has(body)) {
    const cells = Array.from(body.rows[0].cells, (part) => ({ part, words: wordsOf(part.textContent) }));
    // A gloss is searched too, but is no member.
    const lists = Array.from(body.querySelectorAll("dd[data-role]")).flatMap((part) => [
      { part, role: part.dataset.role, words: wordsOf(textOf(part, Node.TEXT_NODE)) },
      { part, role: "gloss", words: wordsOf(textOf(part, Node.ELEMENT_NODE).replace(/[‘’]/g, " ")) },
    ]);
    searchable.set(body, [...cells, ...lists]);
  }
  return searchable.get(body);
}

// Where the terms are in a row, or null if one of them is not.
function hitsIn(body, terms) {
  if (!terms.length) return [];
  const fields = fieldsOf(body);
  if (!terms.every((term) => fields.some(({ words }) => words.some(term)))) return null;
  return fields
    .map(({ words, ...field }) => ({ ...field, words: words.filter((word) => terms.some((term) => term(word))) }))
    .filter(({ words }) => words.length);
}

// A hit in a cell is marked there. One in a list that is out of sight is named under its row.
function showHits(body, hits) {
  const line = document.createElement("p");
  for (const { part, role, words } of hits) {
    if (part.matches("td")) {
      part.classList.add("hit");
      continue;
    }
    const title = part.previousElementSibling.textContent;
    const found = [...new Set(words.map(({ word }) => word))];
    const chip = line.appendChild(document.createElement("span"));
    chip.dataset.role = role;
    chip.title = title;
    chip.textContent = `${role || title}: ${found.slice(0, 8).join(", ")}${found.length > 8 ? ", …" : ""}`;
  }
  if (!line.children.length) return;
  const row = body.insertRow(1);
  row.className = "hits";
  Object.assign(row.insertCell(), { colSpan: body.rows[0].cells.length }).append(line);
}

function controlsOf(listing) {
  return { box: listing.querySelector("[type=search]"), only: listing.querySelector("[type=checkbox]") };
}

function filter(listing) {
  const { box, only } = controlsOf(listing);
  const terms = wordsOf(box.value).map(matcher);
  for (const row of listing.querySelectorAll(".hits")) row.remove();
  for (const cell of listing.querySelectorAll(".hit")) cell.classList.remove("hit");
  const bodies = Array.from(listing.querySelector("table").tBodies);
  for (const body of bodies) {
    const hits = only?.checked && !body.matches(".passes") ? null : hitsIn(body, terms);
    body.hidden = !hits;
    if (hits?.length) showHits(body, hits);
  }
  const shown = bodies.filter((body) => !body.hidden);
  // This line is printed too, so it names the search and the filter.
  const asked = [terms.length && `with “${box.value.trim()}”`, only?.checked && only.parentNode.textContent.trim().toLowerCase()];
  const roles = ["member", "label"].map((role) => {
    const count = shown.filter((body) => body.querySelector(`.hits [data-role=${role}]`)).length;
    return count && `as a ${role} in ${count}`;
  });
  const joined = (parts) => parts.filter(Boolean).join(", ");
  listing.classList.toggle("filtered", !!joined(asked));
  let status = joined(asked) && `${shown.length} of ${counted(bodies.length, "row")} ${joined(asked)}`;
  if (joined(roles)) status += `: ${joined(roles)}`;
  if (terms.length && !shown.length && !box.value.includes("*")) status += ". For part of a word, add *. The box at the top of the page looks through the whole run";
  listing.querySelector("output").value = status;
}

function toggle(button) {
  const opened = button.closest("tbody").querySelector(".opened");
  opened.hidden = !opened.hidden;
  button.setAttribute("aria-expanded", String(!opened.hidden));
}

for (const listing of listings) {
  listing.addEventListener("input", () => filter(listing));
  listing.addEventListener("click", ({ target }) => {
    const header = target.closest("thead th");
    if (header) sortBy(header, header.ariaSort === "ascending" ? "descending" : "ascending");
    else if (target.matches("[aria-expanded]")) toggle(target);
  });
}
