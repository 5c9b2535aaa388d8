// What the page carries in compressed form. Nothing is unpacked until a reader asks for it.

const carried = JSON.parse(document.getElementById("carried").textContent);

function decoded(base64) {
  return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
}

function unpacked(name) {
  return new Response(decoded(carried.packed[name]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// A function that works out its result once for each argument.
function remembering(compute) {
  const results = new Map();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}

const unpackedData = remembering((name) => unpacked(name).json());

