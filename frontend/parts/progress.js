/** How far the engine has got. */

/** @import { Progress } from "../api/engine.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {Progress} job */
export function progress(job) {
  if (job.isEngineAbsent) return h("p.notice", { role: "status" }, t("engine.absent"));
  const text = t(job.status === "queued" ? "engine.queued" : "engine.running");
  return h("label.field", {}, h("span", {}, text), h("progress", { value: job.progress }));
}
