"use strict";

/**
 * The tables that pykont writes. Numbers index other tables, text is an index into `strings`, and -1 is "none".
 * @typedef {object} Tables
 * @property {string} script
 * @property {string[]} strings
 * @property {{name: string, text: string}[]} sources
 * @property {{source: number, instructions: Instruction[]}[]} codes
 * @property {number[][]} places code, line, f_lasti, continuation
 * @property {number[][]} actors label, role, task name
 * @property {number[][]} stacks the stack underneath, the actor on top
 * @property {number[][]} steps kind, sentence, subject, the subject's state, value, stack
 * @property {number[][]} updates step, actor, then a variable and its value, or else -1 and a place
 * @property {number[][]} output step, stream, text
 *
 * @typedef {[name: string, argument: number | null, meaning: string]} Instruction
 * @typedef {{code: number, source: number, line: number, offset: number, rest: string | undefined}} Place
 * @typedef {{kind: string, sentence: string, subject?: Actor, state?: string, value?: string, stack: number}} Step
 */

const NOTHING = -1;

/**
 * How many of the items, which are in order, pass the test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = test(items[middle]) ? [middle + 1, high] : [low, middle];
  }
  return low;
}

/**
 * The last of some rows that start with a step, as of the step `at`.
 * @param {number[][]} rows
 * @param {number} at
 * @returns {number[] | undefined}
 */
function rowAt(rows, at) {
  return rows[countWhile(rows, ([step]) => step <= at) - 1];
}

/** A frame or a greenlet. */
class Actor {
  /** The first step at which it could be on the shelf, and the one at which it finishes. */
  born = Infinity;
  died = Infinity;
  /** A class for its colour. Plain calls have none. */
  hue = "";
  /** @type {number[]} The steps that are about it. */
  steps = [];
  /** @type {Map<number, number[][]>} Its updates, by variable. Those of its place are under -1. */
  updates = new Map();

  /**
   * @param {number} id
   * @param {string} label
   * @param {string} role
   * @param {string} [task]
   */
  constructor(id, label, role, task) {
    this.id = id;
    this.label = label;
    this.task = task;
    this.isGreenlet = role === "greenlet";
    this.canSuspend = !["function", "module", "class body"].includes(role);
  }
}

/** Answers questions about any step without replaying the ones before it. */
class Recording {
  /** @param {Tables} tables */
  constructor(tables) {
    const text = tables.strings;
    this.tables = tables;
    this.actors = tables.actors.map(([label, role, task], id) => new Actor(id, text[label], text[role], text[task]));
    this.main = this.actors[0] ??= new Actor(0, "main", "greenlet");
    /** @type {Step[]} */
    this.steps = tables.steps.map(([kind, sentence, subject, state, value, stack]) => ({
      kind: text[kind],
      sentence: text[sentence],
      subject: this.actors[subject],
      state: text[state],
      value: text[value],
      stack,
    }));
    /** @type {Actor[]} For each stack, the generator or greenlet whose lane its work belongs in. */
    this.lanes = [];
    for (const [under, top] of tables.stacks) {
      this.lanes.push(this.actors[top].canSuspend ? this.actors[top] : this.lanes[under]);
    }
    for (const update of tables.updates) {
      const { updates } = this.actors[update[1]];
      if (!updates.get(update[2])?.push(update)) updates.set(update[2], [update]);
    }
    /** @type {Actor[]} Everything that is ever on the shelf, oldest first. */
    this.shelved = [];
    this.steps.forEach((step, at) => this.noteLife(step, at));
  }

  /**
   * @param {Step} step
   * @param {number} at
   */
  noteLife({ kind, subject, state }, at) {
    if (!subject) return;
    for (const actor of kind === "switch" ? [this.main, subject] : [subject]) {
      if (actor.born > at) {
        actor.born = at;
        actor.hue = actor === this.main ? "" : `hue${this.shelved.length % 6}`;
        this.shelved.push(actor);
      }
    }
    subject.steps.push(at);
    if (state === "finished") subject.died = at;
  }

  /**
   * The running frames, innermost first, and under them their greenlet.
   * @param {number} at
   */
  stack(at) {
    const actors = [];
    for (let stack = this.steps[at].stack; stack !== NOTHING; stack = this.tables.stacks[stack][0]) {
      actors.push(this.actors[this.tables.stacks[stack][1]]);
    }
    return actors;
  }

  /**
   * What is suspended: how many, and the latest `most` of them, oldest first. One that has just finished is included.
   * @param {number} at
   * @param {number} most
   */
  shelf(at, most) {
    const running = new Set(this.stack(at));
    const waiting = this.shelved.filter((actor) => actor.born <= at && at <= actor.died && !running.has(actor));
    const latest = new Set(waiting.length <= most ? waiting : []);
    for (let step = at; step >= 0 && latest.size < Math.min(most, waiting.length); step--) {
      const { subject } = this.steps[step];
      if (subject && at <= subject.died && !running.has(subject)) latest.add(subject);
    }
    return { count: waiting.length, latest: [...latest].sort((one, other) => one.born - other.born) };
  }

  /**
   * The state that the last step about the actor left it in.
   * @param {Actor} actor
   * @param {number} at
   */
  state(actor, at) {
    return this.steps[actor.steps[countWhile(actor.steps, (step) => step <= at) - 1]]?.state;
  }

  /**
   * @param {Actor} actor
   * @param {number} at
   * @returns {Place | undefined}
   */
  place(actor, at) {
    const update = rowAt(actor.updates.get(NOTHING) ?? [], at);
    if (!update) return undefined;
    const [code, line, offset, rest] = this.tables.places[update[3]];
    return { code, source: this.tables.codes[code].source, line, offset, rest: this.tables.strings[rest] };
  }

  /**
   * @param {Actor} actor
   * @param {number} at
   */
  variables(actor, at) {
    const text = this.tables.strings;
    return [...actor.updates].flatMap(([name, updates]) => {
      const update = name === NOTHING ? undefined : rowAt(updates, at);
      if (!update || update[3] === NOTHING) return [];
      return [{ name: text[name], value: text[update[3]], isChanged: update[0] === at }];
    });
  }

  /**
   * The last `most` pieces of output so far.
   * @param {number} at
   * @param {number} most
   */
  output(at, most) {
    const count = countWhile(this.tables.output, ([step]) => step <= at);
    const pieces = this.tables.output.slice(Math.max(0, count - most), count).map(([step, stream, text]) => ({
      text: this.tables.strings[text],
      isError: stream === 2,
      isNew: step === at,
    }));
    return { pieces, isCut: count > most };
  }
}
