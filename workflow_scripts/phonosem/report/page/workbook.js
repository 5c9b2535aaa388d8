// An Excel workbook of one sheet (ECMA-376): six XML files in an uncompressed zip. A text is
// written as text, so nothing in it can run as a formula.

const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function xmlText(text) {
  // Excel would read _x0041_ as the letter A.
  const literal = text.replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_");
  return literal.replace(/[&<>"\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function columnName(index) {
  return (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function xmlCell(value, place) {
  if (value === null) return "";
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  if (typeof value === "boolean") return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
  return `<c r="${place}" s="1" t="inlineStr"><is><t xml:space="preserve">${xmlText(value)}</t></is></c>`;
}

function workbookOf(name, rows) {
  const lines = rows.map((row, index) => {
    const cells = row.map((value, column) => xmlCell(value, columnName(column) + (index + 1)));
    return `<row r="${index + 1}">${cells.join("")}</row>`;
  });
  const part = (path, type) =>
    `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const relations = (...pairs) => {
    const each = pairs.map(([type, path]) => `<Relationship Id="${type}" Type="${RELATION}/${type}" Target="${path}"/>`);
    return `<Relationships xmlns="${PACKAGE}/relationships">${each.join("")}</Relationships>`;
  };
  const plain = 'fontId="0" fillId="0" borderId="0"';
  return zipOf({
    "[Content_Types].xml":
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `${part("workbook", "sheet.main")}${part("worksheets/sheet1", "worksheet")}${part("styles", "styles")}</Types>`,
    "_rels/.rels": relations(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": relations(["worksheet", "worksheets/sheet1.xml"], ["styles", "styles.xml"]),
    "xl/workbook.xml":
      `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATION}"><sheets>` +
      `<sheet name="${xmlText(name)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    // Style 1 has the number format 49, which keeps a cell text when someone edits it.
    "xl/styles.xml":
      `<styleSheet xmlns="${SPREADSHEET}"><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
      '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      `<borders><border/></borders><cellStyleXfs><xf numFmtId="0" ${plain}/></cellStyleXfs>` +
      `<cellXfs><xf numFmtId="0" ${plain} xfId="0"/><xf numFmtId="49" ${plain} xfId="0" applyNumberFormat="1"/></cellXfs>` +
      '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${SPREADSHEET}"><sheetData>${lines.join("")}</sheetData></worksheet>`,
  });
}

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function zipOf(files) {
  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];
  const zeros = (count) => Array(count).fill(0);
  const encoder = new TextEncoder();
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, xml] of Object.entries(files)) {
    const name = encoder.encode(path);
    const data = encoder.encode(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`);
    // Version 2.0, no flags, stored, at midnight on 1 January 1980.
    const entry = [...short(20), ...zeros(6), ...short(33), ...long(crc32(data))];
    entry.push(...long(data.length), ...long(data.length), ...short(name.length), ...zeros(2));
    const header = Uint8Array.from([...long(0x04034b50), ...entry, ...name]);
    directory.push(...long(0x02014b50), ...short(20), ...entry, ...zeros(10), ...long(offset), ...name);
    parts.push(header, data);
    offset += header.length + data.length;
  }
  const count = short(Object.keys(files).length);
  const end = [...long(0x06054b50), ...zeros(4), ...count, ...count, ...long(directory.length), ...long(offset), ...zeros(2)];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])]);
}

