// Saving printable reports: one as a page, or many in a ZIP file. Each holds the verdict on screen.

import { NO_KEY, call } from "./api.js";
import { download } from "./dom.js";
import { findingOf } from "./examiner.js";
import { notify } from "./notices.js";
import { isOutdated, refreshServed } from "./served.js";
import { problemOf } from "./summary.js";
import { downloadZip } from "./vendor/client-zip/index.js";
import { count, counted } from "./words.js";
import { fileOf, pathOf } from "./works.js";

const REPLACED =
  "The model has been replaced since this verdict, and a report could hold another. " +
  "Examine the picture again first.";

const titleOf = ({ name }) => name.replace(/(?<=.)\.[a-z][a-z0-9]*$/i, "");

export async function saveReports(works) {
  // Taken now: she may change the model or an area while the reports are being written.
  const wanted = works.map((work) => ({
    work,
    finding: findingOf(work),
    problem: problemOf(work),
  }));
  const attempt = new AbortController();
  const stop = { label: "Stop", ends: true, run: () => attempt.abort() };
  const progress = notify("Writing…", { topic: attempt, action: stop });
  const [pages, failures] = [[], []];
  let standstill = await refreshServed({ signal: attempt.signal }).then(
    () => null,
    (error) => error,
  );
  for (const [done, each] of wanted.entries()) {
    const which =
      works.length > 1 ? `report ${count(done + 1)} of ${count(works.length)}` : "the report";
    progress.say(`Writing ${which}: ${each.work.name}`);
    try {
      if (standstill) throw standstill;
      pages.push({ title: titleOf(each.work), input: await reportOn(each, attempt.signal) });
    } catch (error) {
      if (error.status === NO_KEY) standstill = error;
      failures.push(`${pathOf(each.work)}: ${attempt.signal.aborted ? "Stopped." : error.message}`);
    }
  }
  if (works.length > 1 && pages.length)
    download(await archive(pages, failures), "Brushprint reports.zip");
  else if (pages.length) download(pages[0].input, `${pages[0].title} report.html`);
  progress.close();
  if (failures.length && !attempt.signal.aborted) {
    const share = `${count(failures.length)} of ${counted(works.length, "report")} could not be saved.`;
    notify(works.length > 1 ? share : "The report was not saved.", {
      topic: attempt,
      problem: true,
      details: failures,
    });
  }
}

async function reportOn({ work, finding, problem }, signal) {
  if (!finding) throw new Error(problem ?? "It has not been examined yet.");
  if (isOutdated(finding)) throw new Error(REPLACED);
  const { name, id } = finding.score.model;
  const query = { model: name, model_id: id, corners: finding.area?.join(), title: titleOf(work) };
  try {
    return await call("report", { query, file: await fileOf(work), signal, blob: true });
  } catch (error) {
    if (error.status === 409) await refreshServed();
    throw error;
  }
}

function archive(pages, failures) {
  const taken = new Set();
  const entries = pages.map(({ title, input }) => {
    // Windows allows none of these in a name, and like macOS it ignores case.
    const stem = `${[...title.replace(/[<>:"/\\|?*\p{Cc}]/gu, "_")].slice(0, 70).join("")} report`;
    let name = `${stem}.html`;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} ${number}.html`;
    taken.add(name.toLowerCase());
    return { name, input };
  });
  if (failures.length) entries.push({ name: "Not saved.txt", input: failures.join("\r\n") });
  return downloadZip(entries).blob();
}
