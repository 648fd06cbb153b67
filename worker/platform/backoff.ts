/** The waits add up to about six seconds. Each varies by up to a quarter, so that requests do not retry in step. */
const WAITS_MS = [100, 200, 400, 800, 1600, 3200];

/** Makes a call again for as long as it fails with a passing error, up to a limit. */
export async function withBackoff<Result>(
  isPassing: (error: unknown) => boolean,
  call: (isRetry: boolean) => Promise<Result>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await call(retries > 0);
    } catch (error) {
      if (retries === WAITS_MS.length || !isPassing(error)) throw error;
    }
    await scheduler.wait(WAITS_MS[retries] * (0.75 + Math.random() / 2));
  }
}
