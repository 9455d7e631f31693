interface Controls {
  timeout(ms: number): void;
  skip(): never;
}

export type Step = (this: Controls) => unknown;

export interface Suite {
  title: string;
  timeout?: number;
  tests: { title: string; run?: Step }[];
  suites: Suite[];
  before: Step[];
  after: Step[];
  beforeEach: Step[];
  afterEach: Step[];
}

export interface Result {
  title: string;
  fullTitle: string;
  state: "passed" | "failed" | "pending";
  err: { message?: string; stack?: string };
}

/** Mocha's default. */
const TIMEOUT_MS = 2000;
const SKIPPED = Symbol("skipped");

export const newSuite = (title: string): Suite => ({
  title,
  tests: [],
  suites: [],
  before: [],
  after: [],
  beforeEach: [],
  afterEach: [],
});

function runStep(step: Step, limit: number): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise((resolve, reject) => {
    const timeout = (ms: number): void => {
      clearTimeout(timer);
      if (ms) timer = setTimeout(() => reject(new Error(`Timeout of ${ms}ms exceeded.`)), ms);
    };
    const skip = (): never => {
      throw SKIPPED;
    };
    timeout(limit);
    Promise.resolve(step.call({ timeout, skip })).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** Runs a suite's tests and then its inner suites. `after` steps run whatever has failed. */
export async function runSuite(suite: Suite, outer: Suite[] = []): Promise<Result[]> {
  const chain = [...outer, suite];
  const limit = chain.findLast(({ timeout }) => timeout !== undefined)?.timeout ?? TIMEOUT_MS;
  const attempt = async (title: string, steps: (Step | undefined)[]): Promise<Result> => {
    const names = { title, fullTitle: [...chain.map((one) => one.title), title].join(" ") };
    try {
      for (const step of steps) await (step ? runStep(step, limit) : Promise.reject(SKIPPED));
      return { ...names, state: "passed", err: {} };
    } catch (error) {
      if (error === SKIPPED) return { ...names, state: "pending", err: {} };
      const { message, stack } = error instanceof Object ? (error as Error) : new Error(String(error));
      return { ...names, state: "failed", err: { message, stack } };
    }
  };

  const results: Result[] = [];
  const hook = async (name: string, steps: Step[]): Promise<boolean> => {
    const result = await attempt(`"${name}" hook`, steps);
    if (result.state !== "passed") results.push(result);
    return result.state === "passed";
  };
  if (await hook("before all", suite.before)) {
    for (const { title, run } of suite.tests) {
      results.push(await attempt(title, [...chain.flatMap(({ beforeEach }) => beforeEach), run]));
      await hook(
        "after each",
        chain.toReversed().flatMap(({ afterEach }) => afterEach),
      );
    }
    for (const inner of suite.suites) results.push(...(await runSuite(inner, chain)));
  }
  await hook("after all", suite.after);
  return results;
}
