import { fail, install, run } from "./install.js";

const argv = process.argv.slice(2);

install();
if (!argv.includes("--help") && !run("npm", ["run", "-s", "build"])) fail("The module did not build.");

// npm runs a script from the checkout's root, but a path in a flag is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
const { register } = await import("tsx/esm/api");
register();
const { practice } = await import("../practice/cli.ts");
await practice(argv);
