// The page as the studio serves it.

import { start } from "./main.js";
import { server } from "./server.js";

start(server);
