
// One box for every word and unit of the run. index.py packs what it searches. A word or a unit is
// compared in two ways: exactly, which ignores only case and notation, and in plain letters, where
// kɹ is kr and schön is schon.

const MOST_WORDS = 8;
const MOST_ENTRIES = 12;
// Fewer tested words than this say too little about which unit a spelling stands for.
const LEAST_SPELT = 2;

function exactly(text) {
  return text.normalize("NFKC").toLowerCase().replaceAll("ɡ", "g").replaceAll("ς", "σ")
    .replace(/[’‘ʼʻ]/g, "'").replace(/[\p{Pd}−]/gu, "-").replace(/[/[\]ˈˌ]/g, "").replace(/\s+/g, " ").trim();
}

function plainly(text, plain) {
  const letters = text.replace(/[^a-z0-9]/gu, (sign) => (sign in plain ? plain[sign] : sign));
  return letters.replace(/[^\p{L}\p{N}]/gu, "") || text;
}

// gl- is initial, -ump final, -i- anywhere and _ru- second. Without a dash, the edge is left open.
function notationOf(text) {
  const [, before, body, after] = exactly(text).replace(/^'(?=-)/, "").match(/^([-_]?)(.*?)(-?)$/s);
  const edge = before === "_" ? "second" : before ? (after ? "any" : "final") : after ? "initial" : "";
  return { body: body.trim(), edge };
}

function grouped(items, keysOf) {
  const groups = new Map();
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(index);
    }
  });
  return (key) => groups.get(key) ?? [];
}

const loadIndex = remembering(async (name) => {
  const { sources, plain } = await unpackedData(name);
  const loosely = (text) => plainly(text, plain);
  // Studies of one space share their columns, and so these keys.
  const keysOf = remembering((texts) => {
    const keys = texts.map(exactly);
    const inPlainLetters = remembering(() => grouped(keys, (key) => [loosely(key)]));
    return { keys, exact: grouped(keys, (key) => [key]), plain: (key) => inPlainLetters()(key) };
  });
  for (const source of sources) {
    for (const [column, packed] of Object.entries(source.columns)) source[column] = await unpackedData(packed);
    source.spelt = keysOf(source.word);
    source.spoken = () => keysOf(source.sounds);
    source.having = grouped(source.entries, (entry) => new Set(entry.members.map(exactly)));
    source.labelled = grouped(source.entries, (entry) => new Set(entry.labels.map(exactly)));
    for (const entry of source.entries) entry.notations = entry.spellings.map(notationOf);
  }
  return { sources, loosely };
});

function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content.flat(Infinity).filter(Boolean));
  return made;
}

function styled(className, text) {
  return Object.assign(element("span", text), { className });
}

// The first few, with commas between, and a button for the rest.
function some(items, most, show, separator = ", ") {
  const shown = (from, to) => items.slice(from, to).flatMap((item, index) => [from + index > 0 && separator, show(item)]);
  if (items.length <= most) return shown(0, most);
  const more = element("button", `and ${(items.length - most).toLocaleString("en")} more`);
  const rest = element(separator ? "span" : "li", " ", more);
  more.onclick = () => rest.replaceWith(...shown(most).flat(Infinity).filter(Boolean));
  return [shown(0, most), rest];
}

function entryLink(source, entry) {
  const link = Object.assign(element("a", entry.name), { href: `#${source.place}/${entry.table}/${entry.row}`, className: "unit" });
  const verdict = entry.verdict || "not tested";
  return [link, " ", styled(`verdict ${verdict.replaceAll(" ", "-")}`, verdict)];
}

function citedWord(source, index) {
  const button = element("button", source.word[index]);
  button.onclick = () => ((asked.value = source.word[index]), answer());
  return [button, source.gloss[index] && [" ", styled("gloss", `‘${source.gloss[index].split(";")[0]}’`)]];
}

// Findings come first, and what was not tested last.
function byVerdict(entries) {
  const place = ({ verdict }) => (verdict === "supported" ? 0 : verdict === "explained" ? 1 : verdict ? 2 : 3);
  return entries.toSorted((a, b) => place(a) - place(b));
}

function roleOf(source, role, indices) {
  const entries = byVerdict(indices.map((index) => source.entries[index]));
  const links = some(entries, MOST_WORDS, (entry) => entryLink(source, entry));
  return entries.length > 0 && [" It is a ", element("b", role), " of ", links, "."];
}

function wordLine(source, index) {
  const { word, sounds, gloss, see, statuses, status } = source;
  const relative = see[index] && source.spelt.exact(exactly(see[index])).find((at) => word[at] === see[index]);
  return element("li",
    element("b", word[index]), sounds[index] && ` /${sounds[index]}/`, gloss[index] && [" ", styled("gloss", `‘${gloss[index]}’`)],
    ` ${statuses[status[index]]}.`, Number.isInteger(relative) && [" See ", citedWord(source, relative), "."],
    isTested(source, index) && roleOf(source, "member", source.having(source.spelt.keys[index])));
}

function isTested(source, index) {
  return source.statuses[source.status[index]].startsWith("was tested");
}

// A word by its spelling, or else by its sounds; exactly if possible, and else in plain letters.
function wordsFor(source, query, loosely) {
  const key = exactly(query.text);
  const spelt = [() => source.spelt.exact(key), () => source.spelt.plain(loosely(key))];
  const spoken = [() => source.spoken().exact(key), () => source.spoken().plain(loosely(key))];
  let attempts = [spelt[0], spoken[0], spelt[1]];
  if (query.text.includes("/")) attempts = [...spoken, spelt[0]];
  if (query.edge) attempts = [spelt[0]];
  const found = attempts.find((attempt) => attempt().length)?.() ?? [];
  // In ASJPcode, L and l are two sounds.
  return found.toSorted((a, b) => (source.word[b] === query.text) - (source.word[a] === query.text));
}

function entriesNamed(source, query, loosely) {
  const matching = (same) => source.entries.filter(({ notations }) =>
    notations.some(({ body, edge }) => (!query.edge || query.edge === edge) && same(body)));
  const exact = matching((body) => body === query.body);
  const plain = loosely(query.body);
  return [...new Set([...byVerdict(exact), ...byVerdict(matching((body) => loosely(body) === plain))])];
}

// The words that begin or end as the query does, and the units that most of the tested ones bear.
// That is how -ight finds /aɪt/, whichever spelling the unit is named by.
function speltSo(source, body, edge) {
  const fits = { initial: (key) => key.startsWith(body), final: (key) => key.endsWith(body), any: (key) => key.includes(body) }[edge];
  const words = source.spelt.keys.flatMap((key, index) => (fits?.(key) ? [index] : []));
  const tested = words.filter((index) => isTested(source, index));
  const counts = new Map();
  for (const at of tested.flatMap((index) => source.having(source.spelt.keys[index]))) {
    counts.set(source.entries[at], (counts.get(source.entries[at]) ?? 0) + 1);
  }
  const usual = [...counts].filter(([entry, count]) =>
    count >= LEAST_SPELT && 2 * count > tested.length && entry.notations.some((each) => each.edge === edge));
  return { words, tested, usual };
}

function spellingLines(source, query, isWord, named) {
  const edges = query.edge ? [query.edge] : isWord || named.length ? [] : ["initial", "final"];
  return edges.flatMap((edge) => {
    const { words, tested, usual } = speltSo(source, query.body, edge);
    if (!words.length || query.text.includes("/") || !(query.edge || usual.length)) return [];
    const name = `${edge === "initial" ? "" : "-"}${query.body}${edge === "final" ? "" : "-"}`;
    const units = usual.filter(([entry]) => !named.includes(entry)).map(([entry, count]) =>
      element("li", entryLink(source, entry), ` ${entry.about}. It has ${count} of the tested words that are spelt ${name}.`));
    const listed = some(tested.length ? tested : words, MOST_WORDS, (index) => citedWord(source, index));
    const none = !named.length && !usual.length && "No unit here is spelt so. ";
    const count = `${counted(words.length, "word")} ${words.length === 1 ? "is" : "are"} spelt ${name}`;
    return [...units, element("li", none, tested.length ? `${count}, and ${tested.length} ${tested.length > 1 ? "were" : "was"} tested: ` : `${count}, but none was tested: `, listed, ".")];
  });
}

function glossLine(source, query) {
  const has = (gloss) => gloss && ` ${gloss.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")} `.includes(` ${query.body} `);
  const words = query.edge ? [] : source.gloss.flatMap((gloss, index) => (has(gloss) ? [index] : []));
  // A word that means just that comes before one whose definition mentions it.
  const place = (index) => source.gloss[index].toLowerCase().indexOf(query.body);
  const listed = some(words.sort((a, b) => place(a) - place(b)), MOST_WORDS, (index) => citedWord(source, index));
  return words.length > 0 && element("li", element("b", query.text), " is in the gloss of ", listed, ".");
}

function linesFor(source, query, loosely) {
  const found = wordsFor(source, query, loosely);
  // A study of letters knows no sounds, and takes the words that the others found by them.
  const words = found.length ? found : query.heard.flatMap(source.spelt.exact);
  const named = entriesNamed(source, query, loosely);
  const keys = words.length ? [...new Set(words.map((index) => source.spelt.keys[index]))] : [exactly(query.text)];
  const labelOf = roleOf(source, "label", [...new Set(keys.flatMap(source.labelled))]);
  // A unit may list a word under a lemma that the lexicon has only in other forms.
  const memberOf = !words.some((index) => isTested(source, index)) && roleOf(source, "member", source.having(exactly(query.text)));
  return [
    some(words, MOST_WORDS, (index) => wordLine(source, index), ""),
    memberOf && element("li", memberOf),
    labelOf && element("li", labelOf, " A label describes what the members mean, and is no evidence."),
    some(named, MOST_ENTRIES, (entry) => element("li", entryLink(source, entry), ` ${entry.about}.`), ""),
    spellingLines(source, query, words.length > 0, named),
    glossLine(source, query),
  ].flat(Infinity).filter(Boolean);
}

const asked = document.getElementById("asked");

async function answer() {
  const { sources, loosely } = await loadIndex(carried.index);
  const text = asked.value.trim();
  const query = { text, ...notationOf(text) };
  const heardIn = (source) => wordsFor(source, query, loosely).map((index) => source.spelt.keys[index]);
  query.heard = query.body && text.includes("/") ? [...new Set(sources.flatMap(heardIn))] : [];
  const [found, missing] = [[], []];
  for (const source of query.body ? sources : []) {
    const lines = linesFor(source, query, loosely);
    const absent = query.edge || text.includes("/")
      ? `No unit or word here is written ${text}.`
      : `${text} ${source.absent}.${source.entries.length ? " Nor is it a unit." : ""}`;
    const section = lines.length
      ? element("section", element("h3", source.title), element("ul", lines))
      : Object.assign(element("p", element("b", `${source.title}: `), absent), { className: "note" });
    section.dataset.source = source.place;
    (lines.length ? found : missing).push(section);
  }
  const answers = document.getElementById("answers");
  const elsewhere = () => element("details", element("summary", `Not found in ${counted(missing.length, "other source")}`), missing);
  answers.replaceChildren(...found, ...(found.length && missing.length ? [elsewhere()] : missing));
  answers.dataset.query = text;
}

asked?.addEventListener("input", answer);
asked?.addEventListener("focus", () => loadIndex(carried.index));
