// The call stack and the shelf, and the cards that move between them.

const RUNNING_SHOWN = 8;
const SUSPENDED_SHOWN = 12;
const FLIGHT = { duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/**
 * @param {Recording} recording
 * @param {Actor} actor
 * @param {number} at
 * @param {"running" | "waiting" | "paused"} doing
 */
function card(recording, actor, at, doing) {
  const [state, place] = [recording.state(actor, at), recording.place(actor, at)];
  const where = place ? `${doing} at line ${place.line}` : doing;
  const status = state === "finished" ? "finished" : state === "created" ? "not started" : where;
  const variables = (state === "finished" ? [] : recording.variables(actor, at)).map(({ name, value, isChanged }) =>
    html("span", `variable ${isChanged ? "changed" : ""}`, html("span", "name", `${name} = `), value),
  );
  const details = actor.task ? `${actor.task}, ${status}` : status;
  const element = html(
    "button",
    `card ${actor.hue} ${state === "finished" ? "finished" : ""}`,
    html("span", "title", html("span", "label", actor.label), html("span", "status", details)),
    html("span", "variables", ...variables),
  );
  element.dataset.actor = `${actor.id}`;
  return element;
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement[]} cards
 * @param {number} count How many there would be if all were shown.
 * @param {string} whenEmpty
 */
function fillPanel(panel, cards, count, whenEmpty) {
  panel.replaceChildren(...cards);
  if (count === 0) panel.append(note(whenEmpty));
  if (count > cards.length) panel.append(note(`and ${(count - cards.length).toLocaleString("en")} more`));
}

/**
 * Panels clip their cards, so a copy makes the journey above them.
 * @param {HTMLElement} arrived
 * @param {DOMRect} from
 */
function fly(arrived, from) {
  const copy = /** @type {HTMLElement} */ (arrived.cloneNode(true));
  /** @param {DOMRect} box */
  const pose = (box) => ({ left: `${box.left}px`, top: `${box.top}px`, width: `${box.width}px` });
  copy.classList.add("flying");
  copy.inert = true;
  document.body.append(copy);
  copy.animate([pose(from), pose(arrived.getBoundingClientRect())], FLIGHT).onfinish = () => copy.remove();
  arrived.animate({ opacity: [0, 0] }, FLIGHT);
}

/**
 * @param {Recording} recording
 * @param {number} at
 * @param {{running: Actor[], shelf: {count: number, latest: Actor[]}, chosen: Actor | undefined}} scene
 * @param {boolean} isAnimated
 */
function showFrames(recording, at, { running, shelf, chosen }, isAnimated) {
  const allCards = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main .card")]);
  const before = new Map(
    allCards().map((old) => [old.dataset.actor, { panel: old.parentElement, box: old.getBoundingClientRect() }]),
  );
  document.querySelectorAll(".flying").forEach((copy) => copy.remove());

  const stacked = running
    .slice(0, RUNNING_SHOWN)
    .map((actor, depth) => card(recording, actor, at, depth ? "waiting" : "running"));
  fillPanel(byId("stack"), stacked, running.length, "Nothing is running.");
  const shelved = shelf.latest.map((actor) => card(recording, actor, at, "paused"));
  fillPanel(byId("shelf"), shelved, shelf.count, "A generator waits here between its turns.");

  const chosenCard = allCards().find((element) => element.dataset.actor === `${chosen?.id}`);
  chosenCard?.classList.add("chosen");
  reveal(byId("stack"), stacked[0]);
  if (chosenCard?.parentElement) reveal(chosenCard.parentElement, chosenCard);
  if (!isAnimated || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const element of allCards()) {
    const old = before.get(element.dataset.actor);
    if (old && old.panel !== element.parentElement) fly(element, old.box);
  }
}
