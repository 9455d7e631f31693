import { expect, it } from "vitest";
import { run } from "./program.ts";

// The root tsconfig.json includes the program, so the type check compiles it.
it("runs a program that follows the docs", () => {
  const brief = ["1 2 b:blow", "1 2 a:begin", "1 5 a:effect"];
  expect(run()).toEqual({
    brief,
    again: brief,
    now: ["b"],
  });
});
