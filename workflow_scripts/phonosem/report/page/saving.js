// Saving a table's rows and the files that the page carries, copying a methods text, and printing.

function download(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// As Typeset.latex does, in latex.py.
function latexOf({ latex, total }, rows) {
  const which = rows.length < total ? `A selection: ${rows.length} of ${counted(total, "row")}. ` : "";
  const closing = latex.closing.replace(`${latex.which} `, which);
  const parts = [latex.opening];
  let used = 0;
  for (const [row, lines] of rows) {
    if (used && used + lines > latex.room) {
      parts.push(closing, latex.continuing);
      used = 0;
    }
    parts.push(row);
    used += lines;
  }
  let floats = [...parts, closing].join("\n");
  const needed = Object.keys(latex.outlines).filter((text) => floats.includes(text));
  if (needed.length) {
    const outlines = needed.map((text) => latex.outlines[text]);
    floats = ["\\begingroup", carried.macros, ...outlines, "% The table:", floats, "\\endgroup"].join("\n");
  }
  return `${carried.needs}\n${floats}\n`;
}

// Each row comes ready for each format: [CSV, Excel, LaTeX].
const writers = {
  csv: (table, rows) => "\ufeff" + [table.header, ...rows].map((row) => row[0]).join(""),
  xlsx: (table, rows) => workbookOf(table.sheet, [table.header, ...rows].map((row) => row[1])),
  tex: (table, rows) => latexOf(table, rows.map((row) => row[2])),
};

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", async () => {
    const { save, format } = button.dataset;
    const listing = button.closest(".listing");
    const shown = Array.from(listing.querySelectorAll("tbody:not([hidden])"), (body) => body.dataset.row);
    const table = await unpackedData(listing.dataset.rows);
    const numbers = save === "shown" ? shown : Object.keys(table.rows);
    const content = writers[format](table, numbers.map((number) => table.rows[number]));
    download(content, `${table.name}${save === "shown" ? "-shown" : ""}.${format}`);
  });
}

// The link's file, or nothing if it was too large to carry.
function contentOf(link) {
  const path = link.dataset.file;
  if (path.endsWith(".svg")) return decoded(link.closest("figure").querySelector("img").src.split(",")[1]);
  return path in carried.packed ? unpacked(path).blob() : null;
}

for (const link of document.querySelectorAll("a[data-file]")) {
  link.addEventListener("click", async (event) => {
    const content = contentOf(link);
    if (!content) return;
    event.preventDefault();
    download(await content, link.download);
  });
}

for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", async () => {
    const section = button.closest(".methods");
    const text = section.querySelector(".prose");
    const status = section.querySelector("output");
    try {
      await navigator.clipboard.writeText(text.textContent);
      status.value = "Copied.";
    } catch {
      // A browser may refuse the clipboard, as on a page that is served without HTTPS.
      getSelection().selectAllChildren(text);
      status.value = "The text is selected: copy it as usual.";
    }
  });
}

// Not every browser lets a style sheet open a collapsed element.
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("details:not([open])")) {
    fold.classList.add("was-closed");
    fold.open = true;
  }
});
addEventListener("afterprint", () => {
  for (const fold of document.querySelectorAll(".was-closed")) {
    fold.classList.remove("was-closed");
    fold.open = false;
  }
});
