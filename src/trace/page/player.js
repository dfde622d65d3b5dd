// Puts the views together, and moves them from step to step.

const OUTPUT_PIECES_SHOWN = 500;
const OUTPUT_PIECE_LENGTH = 5000;
/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 150;

class Player {
  at = 0;
  /** @type {Actor | undefined} The card that the reader has clicked, if any. */
  pinned = undefined;
  addressTimer = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.last = recording.steps.length - 1;
    this.source = new SourceView(recording.tables.sources);
    this.lanes = new LanesView(recording);
    this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
    this.slider.max = `${this.last}`;
  }

  /** @param {number} step */
  go(step) {
    const before = this.at;
    this.at = Math.max(0, Math.min(step, this.last));
    this.pinned = undefined;
    this.show(Math.abs(this.at - before) === 1);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${this.at}`), ADDRESS_DELAY);
  }

  show(isAnimated = false) {
    const { recording, at } = this;
    const step = recording.steps[at];
    const running = recording.stack(at).filter((actor) => !actor.isGreenlet);
    const shelf = recording.shelf(at, SUSPENDED_SHOWN);
    const subject = step.subject?.isGreenlet ? undefined : step.subject;
    const previous = recording.steps[at - 1]?.subject;
    const lastActive = shelf.latest.find((actor) => actor === previous) ?? shelf.latest.at(-1);
    const chosen = this.pinned ?? subject ?? running.find((actor) => actor.canSuspend) ?? lastActive ?? running[0];
    const place = chosen && recording.place(chosen, at);

    this.showHeader(step);
    this.source.show(this.marks(step, running, shelf.latest));
    showFrames(recording, at, { running, shelf, chosen }, isAnimated);
    showContinuation(chosen, place, chosen && recording.state(chosen, at));
    showBytecode(chosen, place, recording.tables.codes);
    this.lanes.show(at);
    this.showOutput();
  }

  /** @param {Step} step */
  showHeader({ kind, sentence, subject }) {
    const { at, last } = this;
    byId("sentence").textContent = byId("sentence").title = sentence;
    byId("sentence").className = kind === "limit" ? "alarm" : (subject?.hue ?? "");
    byId("counter").textContent = `${at.toLocaleString("en")} / ${last.toLocaleString("en")}`;
    byId("link").setAttribute("href", `#step=${at}`);
    byId("link").textContent = "Link";
    this.slider.value = `${at}`;
    for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", at === 0);
    for (const id of ["next", "last"]) byId(id).toggleAttribute("disabled", at === last);
  }

  /**
   * @param {Step} step
   * @param {Actor[]} running
   * @param {Actor[]} suspended
   * @returns {Mark[]}
   */
  marks({ kind, subject }, running, suspended) {
    const isLeaving = ["yield", "return", "raise"].includes(kind) && !subject?.isGreenlet;
    const current = isLeaving ? subject : running[0];
    const actors = new Set([...(current ? [current] : []), ...running.slice(0, RUNNING_SHOWN), ...suspended]);
    return [...actors].flatMap((actor) => {
      const [place, isRunning] = [this.recording.place(actor, this.at), running.includes(actor)];
      const isOver = actor.died <= this.at;
      if (!place || (isOver && actor !== current)) return [];
      const how = actor === current ? "current" : isRunning ? "waiting" : "paused";
      return [{ actor, place, how, chip: !actor.canSuspend || isOver ? undefined : isRunning ? "running" : "paused" }];
    });
  }

  showOutput() {
    const { pieces, isCut } = this.recording.output(this.at, OUTPUT_PIECES_SHOWN);
    const spans = pieces.map(({ text, isError, isNew }) =>
      html("span", `${isError ? "stderr" : ""} ${isNew ? "changed" : ""}`, text.slice(-OUTPUT_PIECE_LENGTH)),
    );
    const panel = byId("output");
    panel.replaceChildren(...(isCut ? [note("Step back to see earlier output.")] : []), ...spans);
    panel.scrollTop = panel.scrollHeight;
  }

  followAddress() {
    this.go(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number | undefined>} Remote controls for slides send PageUp and PageDown. */
    const moves = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -this.last, End: this.last };
    const move = moves[event.key];
    if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(this.at + move * (event.shiftKey ? 10 : 1));
  }

  /** @param {MouseEvent} event */
  onClick({ target }) {
    const clicked = /** @type {Element} */ (target).closest("[data-step], [data-actor]");
    const [step, actor] = [clicked?.getAttribute("data-step"), clicked?.getAttribute("data-actor")];
    if (step) this.go(Number(step));
    if (actor) {
      this.pinned = this.recording.actors[Number(actor)];
      this.show();
    }
  }

  /** @param {MouseEvent} event */
  async copyLink(event) {
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(/** @type {HTMLAnchorElement} */ (byId("link")).href);
      byId("link").textContent = "Copied";
    } catch {
      byId("link").textContent = "Copy the address bar";
    }
  }

  start() {
    document.title = `${this.recording.tables.script} · pykont trace`;
    byId("script").textContent = this.recording.tables.script;
    byId("first").onclick = () => this.go(0);
    byId("back").onclick = () => this.go(this.at - 1);
    byId("next").onclick = () => this.go(this.at + 1);
    byId("last").onclick = () => this.go(this.last);
    byId("link").onclick = (event) => this.copyLink(event);
    byId("theme").onclick = switchTheme;
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("click", (event) => this.onClick(event));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("resize", () => this.show());
    this.followAddress();
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const current = style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = current === "dark" ? "light" : "dark";
}

new Player(new Recording(JSON.parse(byId("data").textContent ?? ""))).start();
