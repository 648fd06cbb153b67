// Vitest runs this before each test file that may start a server or a command.
import { afterAll } from "vitest";
import { cleanUp } from "./server.ts";

afterAll(cleanUp);
