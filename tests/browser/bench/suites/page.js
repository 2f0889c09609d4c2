// The commonest load: one build's Changes page, dropped on a page that has been open for a second.

import { log } from "../../support/logs.js";
import { figure, table, taskTime, whole } from "../report.js";
import { percentile, repeat } from "../statistics.js";
import { Tab } from "../tab.js";

const FRAME_MILLISECONDS = 1000 / 60;

/** @param {import("../main.js").Bench} bench */
export async function run({ browser, site }) {
  const rows = [["Commits", "To painted rows, median (ms)", "Frames", "Slowest of 9 (ms)", "Longest task (ms)"]];
  for (const count of [20, 1000]) {
    const runs = await repeat(9, async () => {
      const tab = await Tab.open(browser, site.url);
      const { firstRows } = await tab.load([log(count, "changes-page")]);
      await tab.page.waitForTimeout(300);
      const longest = await tab.longestTask();
      await tab.close();
      return { firstRows, longest };
    });
    const [typical, slowest] = [0.5, 1].map((share) => percentile(runs.map((run) => run.firstRows), share));
    const longest = Math.max(...runs.map((run) => run.longest));
    rows.push([whole(count), ...[typical, typical / FRAME_MILLISECONDS, slowest].map(figure), taskTime(longest)]);
  }
  table("A Changes page", rows);
}
