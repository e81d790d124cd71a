/** Games into the page and out of it. */

import { button, byId, make, refill, say, valueOf } from "./dom";
import { attempt, describe, on, tell } from "./messages";
import type { State } from "./state";
import { begin, playing, state, update, watch } from "./store";
import { clerk } from "./thinker";
import { fromRecord, onwards, toRecord } from "./tree";
import { counted } from "./words";

const LARGEST_FILE = 16 << 20;
/** How many games the list shows at first, and adds at a time. */
const PAGE = 50;

type Listed = State["entries"][number];

/** A game keeps its edits while it is in the list. An invalid one leaves no game on the board. */
function choose(entry: Listed): void {
  if (!entry.record) {
    begin({ tree: null, node: null });
    throw new Error(`${entry.label}: ${describe(entry.error)}`);
  }
  const tree = (entry.tree ??= fromRecord(JSON.parse(entry.record)));
  begin({ tree, node: onwards(tree.root).at(-1), engine: null });
}

async function entriesOf(source: File | string): Promise<Listed[]> {
  const name = typeof source === "string" ? "The text" : source.name;
  const failed = (error: unknown): Listed[] => [
    { label: name, error: { message: describe(error), line: null, hint: null } },
  ];
  if (new Blob([source]).size > LARGEST_FILE)
    return failed(`the page opens up to ${LARGEST_FILE >> 20} MiB`);
  try {
    const input = typeof source === "string" ? source : await source.arrayBuffer();
    const found = await clerk.ask("entries", [input, name, playing?.game.toJSON() ?? null]);
    return found.length ? found : failed("it holds no game");
  } catch (error) {
    return failed(error);
  }
}

async function open(sources: (File | string)[]): Promise<void> {
  const groups: Listed[][] = [];
  for (const source of sources) {
    say(
      "reading",
      `Reading ${typeof source === "string" ? "the text" : source.name} (${groups.length + 1} of ${sources.length})…`,
    );
    groups.push(await entriesOf(source));
  }
  say("reading", "");
  const entries = groups.flat();
  const [first, invalid] = [entries.find((it) => it.record), entries.filter((it) => !it.record)];
  if (first) {
    // Each file's first game is in view, however long the one before it is.
    const heads = groups.flatMap((group) => group.slice(0, 1));
    const isLong = groups.length > 1 && entries.length > PAGE;
    update({
      entries: isLong ? [...heads, ...groups.flatMap((it) => it.slice(1))] : entries,
      listed: Math.max(PAGE, heads.length),
    });
    choose(first);
  }
  if (invalid[0]) {
    const count =
      entries.length > 1
        ? `${invalid.length} of ${counted(entries.length, "record")} cannot be read. `
        : "";
    tell(`${count}${invalid[0].label}: ${describe(invalid[0].error)}`);
  }
}

watch(({ entries, listed, tree }) => {
  const item = (entry: Listed): HTMLElement => {
    const element = button(entry.label, () => void attempt(() => choose(entry)), {
      class: entry.record ? "link" : "link loses",
    });
    element.ariaCurrent = tree && entry.tree === tree ? "true" : null;
    return make("li", {}, element);
  };
  byId("collection").hidden = entries.length < 2;
  say("count", counted(entries.length, "game"));
  refill("entries", entries.slice(0, listed).map(item));
  byId("more").hidden = listed >= entries.length;
});

/** Saves the whole game, or for SVG the position on the board. */
async function download(format: "sgf" | "json" | "svg"): Promise<void> {
  if (!playing) return;
  const { text, dropped } =
    format === "svg"
      ? { text: await clerk.ask("svg", [playing.game.toJSON()]), dropped: [] }
      : await clerk.ask("write", [toRecord(playing.tree), format]);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: `mnk-game.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (dropped.length) tell(`The file leaves out ${dropped.join("; ")}.`);
}

function receive(event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  void attempt(() => open(data?.files.length ? [...data.files] : [data?.getData("text") ?? ""]));
}

for (const format of ["sgf", "json", "svg"] as const) on(format, "click", () => download(format));
on("more", "click", () => update({ listed: state.listed + PAGE }));
on("paste", "submit", () => open([valueOf("text")]));
on("open", "click", () => byId("file").click());
on("file", "change", () => {
  const picker = byId<HTMLInputElement>("file");
  const files = [...(picker.files ?? [])];
  picker.value = "";
  return open(files);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => {
  if (!(event.target as Element).matches?.("input, textarea")) receive(event, event.clipboardData);
});
