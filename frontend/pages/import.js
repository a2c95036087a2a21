/** Bringing in a game: from a file, by dropping one, or by pasting. */

import { create } from "../api/creating.js";
import { ownToken } from "../api/seats.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { carryTo } from "../lib/memory.js";
import { Page, queryString, setTitle } from "../lib/page.js";
import { withKey } from "../parts/dialog.js";
import { choice, field, form, VERBATIM } from "../parts/forms.js";
import { ruleChoices } from "../parts/games/wording.js";
import { problemText } from "../parts/problem.js";

/** @typedef {{rule: string, isSending: boolean, error: unknown}} State */

export async function open() {
  setTitle(t("import.title"));
  const page = new Page(/** @type {State} */ ({ rule: "", isSending: false, error: null }), view);
  addEventListener("dragover", (event) => event.preventDefault());
  /** @param {Event} event @param {DataTransfer | null} carried */
  function takeFile(event, carried) {
    if (!carried?.files.length) return;
    event.preventDefault();
    send(page, carried.files[0]);
  }
  addEventListener("drop", (event) => takeFile(event, event.dataTransfer));
  addEventListener("paste", (event) => takeFile(event, event.clipboardData));
}

/**
 * @param {Page<State>} page
 * @param {Blob} body Its bytes go as they are, for the server to tell their encoding.
 */
async function send(page, body) {
  if (page.state.isSending) return;
  page.set({ isSending: true });
  await page.attempt(async () => {
    const path = `/games/import${queryString({ no_repeat: page.state.rule })}`;
    const game = await withKey(() => create(path, { body, token: ownToken(), patience: 120_000 }));
    carryTo(`/games/${game.id}`);
  });
  page.set({ isSending: !page.state.error });
}

/** @param {Page<State>} page */
function view(page) {
  const { rule, isSending, error } = page.state;
  /** @param {Event} event */
  async function chooseFile({ currentTarget }) {
    const input = /** @type {HTMLInputElement} */ (currentTarget);
    if (input.files?.length) await send(page, input.files[0]);
    // The same file, once corrected, must count as a new choice.
    input.value = "";
  }
  const example = "1. 321123 213312 2. d1-e3 e6xc6=c4";
  return form(
    "narrow.stack",
    ({ record }) => send(page, new Blob([record])),
    h("h1", {}, t("import.title")),
    h("p", {}, t("import.intro")),
    h("div.dropzone", {}, field(t("import.file"), { type: "file", onchange: chooseFile })),
    field(
      t("import.paste"),
      { name: "record", rows: 8, required: true, placeholder: example, ...VERBATIM },
      "textarea",
    ),
    choice(t("options.rule"), { "": t("import.any_rule"), ...ruleChoices() }, rule, (value) =>
      page.set({ rule: value }),
    ),
    problemText(error),
    h(
      "div",
      {},
      h("button.primary", { "aria-disabled": isSending }, t(isSending ? "page.loading" : "import.send")),
    ),
  );
}
