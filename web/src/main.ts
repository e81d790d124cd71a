/** Each of these files wires up its own controls, and watches the state in `store.ts`. */

import "./start";
import "./table";
import "./panels";
import "./moves";
import "./study";
import "./files";

import { flush } from "./address";
import { on } from "./messages";
import { followAddress } from "./store";

// Any action clears the message.
on("dismiss", "click", () => null);
addEventListener("popstate", followAddress);
addEventListener("beforeunload", flush);
followAddress();
