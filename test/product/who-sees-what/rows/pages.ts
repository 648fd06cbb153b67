import { anyone } from "../callers.ts";

export default [
  ["/", anyone],
  ["/sign-in", anyone],
  ["/sign-out", anyone, () => ({ or: [302, 303] })],
  ["/404", anyone, () => ({ or: [404] })],
  ["/500", anyone, () => ({ or: [500] })],
  ["/tasks/{task}", anyone],
  ["/tasks/{task}/{set}", anyone],
  ["/tasks/{task}/{set}/submit", anyone],
  ["/submissions/{id}", anyone],
  ["/results/{task}/{number}", anyone, ({ published }) => ({ or: published ? [] : [404] })],
];
