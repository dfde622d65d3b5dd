// The three views of code: the source, a generator's continuation, and its bytecode.

const KEYWORDS =
  "and as assert async break class continue def del elif else except False finally for from global if import in is " +
  "lambda None nonlocal not or pass raise return True try while with";
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')/.source,
    /(?<pause>\b(?:yield from|yield|await)\b)/.source,
    `(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
    /(?<numeral>\b\d[\w.]*)/.source,
    /\w+|[^]/.source,
  ].join("|"),
  "g",
);
const CHIPS_PER_LINE = 3;
const INSTRUCTIONS_AROUND = 150;

/**
 * Python text as one element a line, coloured.
 * @param {string} text
 */
function colouredLines(text) {
  const lines = [html("span", "text")];
  for (const match of text.trimEnd().matchAll(TOKEN)) {
    const kind = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
    match[0].split("\n").forEach((piece, at) => {
      if (at > 0) lines.push(html("span", "text"));
      lines[lines.length - 1].append(kind ? html("span", kind, piece) : piece);
    });
  }
  lines.forEach((line) => line.normalize());
  return lines;
}

/** @typedef {{actor: Actor, place: Place, how: "current" | "waiting" | "paused", chip?: string}} Mark */

class SourceView {
  shown = NOTHING;
  /** @type {HTMLElement[]} */
  lines = [];
  /** @type {HTMLElement[]} */
  marked = [];

  /** @param {Tables["sources"]} sources */
  constructor(sources) {
    this.sources = sources;
  }

  /** @param {number} source */
  open(source) {
    const { name, text } = this.sources[source];
    this.shown = source;
    this.lines = colouredLines(text).map((line, at) => html("div", "line", html("span", "number", `${at + 1}`), line));
    byId("file").textContent = name;
    byId("source").replaceChildren();
    this.lines.forEach((line) => byId("source").append(line));
  }

  /** @param {Mark[]} marks The most important first. */
  show(marks) {
    const source = marks[0]?.place.source ?? Math.max(this.shown, 0);
    if (source !== this.shown) this.open(source);
    for (const line of this.marked.splice(0)) {
      line.className = "line";
      line.querySelector(".chips")?.remove();
    }
    for (const { actor, place, how, chip } of marks) {
      const line = this.lines[place.line - 1];
      if (place.source !== source || !line) continue;
      if (!this.marked.includes(line)) {
        this.marked.push(line);
        line.className = `line ${how} ${actor.hue}`;
        line.append(html("span", "chips"));
      }
      const chips = /** @type {HTMLElement} */ (line.lastElementChild);
      if (chip && chips.childElementCount <= CHIPS_PER_LINE) {
        const text = chips.childElementCount < CHIPS_PER_LINE ? actor.label : "…";
        chips.append(html("span", `chip ${chip} ${actor.hue}`, text));
      }
    }
    reveal(byId("source"), this.marked[0]);
  }
}

/**
 * @param {Actor | undefined} actor
 * @param {Place | undefined} place
 * @param {string | undefined} state
 */
function showContinuation(actor, place, state) {
  byId("rest-of").textContent = actor && place?.rest !== undefined ? `what is left of ${actor.label}` : "";
  const panel = byId("rest");
  if (state === "finished") {
    panel.replaceChildren(note("Nothing: it has finished."));
  } else if (place?.rest === undefined) {
    panel.replaceChildren(note("Choose a generator to see the rest of its work, as Python."));
  } else {
    panel.replaceChildren(...colouredLines(place.rest).flatMap((line) => [line, "\n"]));
  }
}

/**
 * @param {Actor | undefined} actor
 * @param {Place | undefined} place
 * @param {Tables["codes"]} codes
 */
function showBytecode(actor, place, codes) {
  const panel = byId("bytecode");
  byId("lasti").textContent = actor && place ? `${actor.label} has f_lasti = ${place.offset}` : "";
  if (!actor || !place) return panel.replaceChildren(note("Choose a frame to see its instructions."));
  const current = place.offset / 2;
  const first = Math.max(0, Math.floor(current / INSTRUCTIONS_AROUND - 1) * INSTRUCTIONS_AROUND);
  const instructions = codes[place.code].instructions.slice(first, first + 3 * INSTRUCTIONS_AROUND);
  const rows = instructions.map(([name, argument, meaning], at) =>
    html(
      "div",
      `line ${first + at === current ? "current" : ""} ${actor.hue}`,
      html("span", "number", `${2 * (first + at)}`),
      html("span", name.startsWith("YIELD") ? "pause" : "", name.padEnd(18)),
      html("span", "comment", ` ${meaning || (argument ?? "")}`),
    ),
  );
  panel.replaceChildren(...rows);
  reveal(panel, rows[Math.max(0, current - first)]);
}
