/** Loads the page's code, and says so if that fails. */

import { describe, tell } from "./messages";

import("./main").catch((error) =>
  tell(
    `The page could not start: ${describe(error)}. It needs a connection, and a browser with WebAssembly.`,
  ),
);
