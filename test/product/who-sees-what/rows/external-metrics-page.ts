import { organisers } from "../callers.ts";

export default [["/organise/{task}/external-metrics", organisers]];
