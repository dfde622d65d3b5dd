// A lane for each generator, with time running to the right and values passing between the lanes.

const MOST_LANES = 6;
/** In ems. */
const LANE_HEIGHT = 2.3;
const STEP_WIDTH = 4.6;
const CHARACTER_WIDTH = 0.62;

/**
 * Between which lanes a step passes control or a value, and which lane runs after it.
 * @param {Recording} recording
 * @param {number} at
 */
function movement(recording, at) {
  const { kind, subject, state, stack } = recording.steps[at];
  const [under, top] = recording.tables.stacks[stack];
  const runner = recording.lanes[stack];
  const caller = top === subject?.id && under !== NOTHING ? recording.lanes[under] : runner;
  if (!subject) return { from: runner, to: runner, runner };
  if (kind === "delegate" || kind === "drop") return { from: subject, to: subject, runner };
  if (kind === "switch") return { from: recording.lanes[recording.steps[at - 1].stack], to: runner, runner };
  const isLeaving = ["yield", "return", "raise"].includes(kind);
  const isAside = !isLeaving && state !== "running";
  return { from: isLeaving ? subject : caller, to: isLeaving ? caller : subject, runner, isAside };
}

/**
 * A Chinese character takes two.
 * @param {string} text
 */
function columnsOf(text) {
  return text.length + text.replace(/[^\u2e80-\ud7ff\uff00-\uff60]/g, "").length;
}

/**
 * @param {string} text
 * @param {number} columns
 */
function shortened(text, columns) {
  let used = 0;
  const kept = [...text].filter((character) => (used += columnsOf(character)) <= columns);
  return used <= columns ? text : `${kept.slice(0, -1).join("")}…`;
}

/** @param {Step | undefined} step */
function caption(step) {
  /** @type {Record<string, string | undefined>} */
  const words = { create: "new", close: "close", drop: "drop", output: "print" };
  if (step?.kind === "return") return step.value === "None" || !step.value ? "return" : `return ${step.value}`;
  return step && step.kind !== "delegate" ? (step.value ?? words[step.kind]) : undefined;
}

class LanesView {
  /** The first step in view. It moves only when the current step nears an edge, so that the picture holds still. */
  first = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    const lanes = [...new Set([recording.main, ...recording.shelved])];
    this.rows = Math.min(lanes.length, MOST_LANES);
    this.labelColumns = Math.min(20, lanes.reduce((most, lane) => Math.max(most, columnsOf(lane.label)), 6));
    byId("lanes").style.height = `${this.rows * LANE_HEIGHT + 0.4}em`;
  }

  /**
   * The lanes of the steps nearest to the current one, oldest first.
   * @param {number[]} steps
   * @param {number} at
   */
  lanesFor(steps, at) {
    const nearest = [...steps].sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
    const wanted = nearest.map((step) => movement(this.recording, step)).flatMap(({ from, to }) => [from, to]);
    const idle = this.recording.shelf(at, this.rows).latest;
    const lanes = new Set([...wanted, this.recording.main, ...idle]);
    return [...lanes].slice(0, this.rows).sort((one, other) => one.id - other.id);
  }

  /** @param {number} at */
  show(at) {
    const { recording } = this;
    const panel = byId("lanes");
    const [em, width] = [parseFloat(getComputedStyle(panel).fontSize), panel.clientWidth];
    const labelColumns = Math.min(this.labelColumns, Math.floor(width / 4 / CHARACTER_WIDTH / em));
    const left = (labelColumns * CHARACTER_WIDTH + 1.8) * em;
    const count = Math.min(recording.steps.length, Math.max(3, Math.floor((width - left) / (STEP_WIDTH * em))));
    const [pitch, margin] = [(width - left - em) / count, Math.floor(count / 4)];
    const following = Math.min(Math.max(this.first, at + 1 + margin - count), at - margin);
    this.first = Math.max(0, Math.min(following, recording.steps.length - count));
    const steps = Array.from({ length: count }, (_, column) => this.first + column);
    const lanes = this.lanesFor(steps, at);

    /** @type {Grid} */
    const grid = {
      em,
      pitch,
      x: (step) => left + Math.min(Math.max(step - this.first + 0.2, 0), count) * pitch,
      y: (lane) => (lanes.includes(lane) ? (lanes.indexOf(lane) + 0.5) * LANE_HEIGHT * em : undefined),
    };
    const tracks = lanes.map((lane) => {
      const y = grid.y(lane) ?? 0;
      const x1 = grid.x(lane === recording.main ? 0 : lane.born);
      const x2 = grid.x(Math.min(lane.died, recording.steps.length - 1));
      // Only a script that uses greenlets thinks of itself as the main one.
      const name = lane.born === Infinity ? "script" : lane.label;
      const label = svg("text", { class: "lane-label", x: left - em * 0.8, y }, shortened(name, labelColumns));
      return svg("g", { class: lane.hue }, label, svg("line", { class: "idle", x1, x2, y1: y, y2: y }));
    });
    const columns = steps.map((step) => {
      const box = { x: grid.x(step) - pitch * 0.2, width: pitch, height: "100%", rx: em / 2, "data-step": step };
      const title = svg("title", {}, recording.steps[step].sentence);
      return svg("rect", { class: `column ${step === at ? "now" : ""}`, ...box }, title);
    });
    const drawn = steps.map((step) =>
      svg("g", { class: step > at ? "future" : "" }, ...drawStep(recording, step, grid)),
    );
    // Latest first, so that a caption lies over the next step's arrow.
    panel.replaceChildren(...tracks, ...drawn.reverse(), ...columns);
  }
}

/** @typedef {{em: number, pitch: number, x: (step: number) => number, y: (lane: Actor) => number | undefined}} Grid */

/**
 * @param {Recording} recording
 * @param {number} at
 * @param {Grid} grid
 */
function drawStep(recording, at, grid) {
  const { subject } = recording.steps[at];
  const { from, to, runner, isAside } = movement(recording, at);
  const [em, x, y1, y2, running] = [grid.em, grid.x(at), grid.y(from), grid.y(to), grid.y(runner)];
  const parts = [];
  if (running !== undefined && at + 1 < recording.steps.length) {
    parts.push(svg("line", { class: `busy ${runner.hue}`, x1: x, x2: grid.x(at + 1), y1: running, y2: running }));
  }
  if (y1 === undefined || y2 === undefined) return parts;

  const mark = svg("g", { class: `${(subject ?? runner).hue} ${isAside ? "aside" : ""}` });
  const way = Math.sign(y2 - y1);
  if (way === 0) {
    mark.append(svg("circle", { class: "ring", cx: x, cy: y1, r: em * 0.3 }));
  } else {
    const tip = y2 - way * em * 0.3;
    mark.append(
      svg("line", { class: "arrow", x1: x, x2: x, y1, y2: tip - way * em * 0.5 }),
      svg("path", { d: `M${x} ${tip} l${-em * 0.35} ${-way * em * 0.65} h${em * 0.7} z` }),
    );
  }
  const text = caption(recording.steps[at]);
  if (text) {
    const y = y2 - (way || -1) * em * (way ? LANE_HEIGHT / 2 : 0.85);
    const spanned = caption(recording.steps[at + 1]) ? 1 : 2;
    const room = Math.floor(((spanned * grid.pitch) / em - 0.5) / CHARACTER_WIDTH);
    mark.append(svg("text", { class: "value", x: x + em * 0.4, y }, shortened(text, room)));
  }
  return [...parts, mark];
}
