/** What the engine makes of the position on the analysis board. */

import { runJob } from "../../api/engine.js";
import { opponent, sideOf } from "../../gyges/notation.js";
/** @import { Analysis, Progress } from "../../api/engine.js" */
/** @import { RoutedMove } from "../../api/types.js" */
/** @import { Arrow } from "../../board/picture.js" */
import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/memory.js";
import { withKey } from "../../parts/dialog.js";
import { tick } from "../../parts/forms.js";
import { problemText } from "../../parts/problem.js";
import { progress } from "../../parts/progress.js";

const LONGER_SECONDS = 10;

/** @typedef {{position: string, no_repeat: string, seconds: number}} Question */

/** It has one question out at a time, and then asks the latest, so that stepping quickly fills no queue. */
export class Adviser {
  isOn = recall("engine", true);
  /** @type {Question | null} */
  #question = null;
  /** @type {{found?: Analysis, job?: Progress, error?: unknown}} */
  #answer = {};
  #isAsking = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Question | null} question */
  async ask(question) {
    this.#question = question;
    this.#answer = question ? { job: { status: "running", progress: 0 } } : {};
    this.#redraw();
    if (!question || !this.isOn || this.#isAsking) return;
    /** @param {{found?: Analysis, job?: Progress, error?: unknown}} answer */
    const note = (answer) => {
      if (question === this.#question) this.#answer = answer;
      this.#redraw();
    };
    this.#isAsking = true;
    await withKey(() => runJob("/gyges/analysis", question, (job) => note({ job }))).then(
      (found) => note({ found }),
      (error) => note({ error }),
    );
    this.#isAsking = false;
    if (question !== this.#question) this.ask(this.#question);
  }

  /** @returns {Arrow[]} */
  get arrows() {
    const { found } = this.#answer;
    if (!this.isOn || !found?.best) return [];
    const threats = found.threats.slice(0, 1);
    return [
      ...threats.map((threat) => ({ ...threat, kind: "bad" })),
      { move: found.best, route: found.routes[0], kind: "good" },
    ];
  }

  /** @param {(moves: RoutedMove[]) => void} play */
  view(play) {
    const { found, job, error } = this.isOn ? this.#answer : {};
    const question = this.#question;
    /** @param {boolean} isOn */
    const toggle = (isOn) => {
      this.isOn = isOn;
      remember("engine", isOn);
      this.ask(question);
    };
    const isOpen = found && !found.win_in && !found.loss_in;
    const longer = () => this.ask(question && { ...question, seconds: LONGER_SECONDS });
    return h(
      "section.panel.stack.advice",
      {},
      h(
        "div.row.spread",
        {},
        tick(t("engine.on"), this.isOn, toggle),
        isOpen && h("button", { onclick: longer }, t("engine.longer")),
      ),
      job && progress(job),
      found && question && findings(question.position, found, play),
      problemText(error),
    );
  }
}

/**
 * @param {string} position
 * @param {Analysis} found
 * @param {(moves: RoutedMove[]) => void} play
 */
function findings(position, { score, depth, win_in, loss_in, line, routes, threats }, play) {
  const mover = sideOf(position);
  const who = t(`side.${loss_in || score < 0 ? opponent(mover) : mover}`);
  const lead = Math.abs(score).toLocaleString(language, {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
  const count = win_in ?? loss_in;
  const moves = line.map((move, index) => ({ move, route: routes[index] }));
  return h(
    "div.stack",
    {},
    h(
      "p",
      {},
      h(
        "strong",
        {},
        count
          ? t("engine.wins_in", { who, count })
          : t(Math.abs(score) < 0.03 ? "engine.level" : "engine.leads", { who, lead, depth }),
      ),
    ),
    h(
      "div.line.good",
      { role: "group", "aria-label": t("engine.line") },
      h("span", {}, t("engine.line")),
      moves.map(({ move }, index) => h("button", { onclick: () => play(moves.slice(0, index + 1)) }, move)),
    ),
    threats.length > 0 &&
      h("p.line.bad", {}, t("engine.threats", { moves: threats.map(({ move }) => move).join(", ") })),
  );
}
