/** @import { Report } from "./report.js" */

/** @param {string} name */
async function get(name) {
  const response = await fetch(`api/${name}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Follows `check-docs serve`. It also fetches on each connection, since an audit may have passed unheard.
 * @param {(report: Report) => void} onReport
 * @param {(isConnected: boolean) => void} onConnection
 */
export function follow(onReport, onConnection) {
  let [isFetching, isBehind] = [false, false];
  const refresh = async () => {
    isBehind = true;
    if (isFetching) return;
    isFetching = true;
    try {
      while (isBehind) {
        isBehind = false;
        const [report, graph, coverage] = await Promise.all(["report", "graph", "coverage"].map(get));
        onReport({ ...report, graph, coverage });
      }
      onConnection(true);
    } catch {
      onConnection(false);
    } finally {
      isFetching = false;
    }
  };
  const events = new EventSource("api/events");
  events.addEventListener("open", refresh);
  events.addEventListener("message", refresh);
  events.addEventListener("error", () => onConnection(false));
}
