import { resolve } from "node:path";
import { build } from "vite";
import { linkModule } from "./package/link.ts";
import { ROOT } from "./root.ts";

const USAGE = `Usage: npm run link -- DATA_FOLDER

Links this checkout into Foundry's user data folder, and rebuilds the module whenever its source changes.`;

const [folder, ...extra] = process.argv.slice(2);
try {
  if (folder === "--help") console.log(USAGE);
  else if (!folder || folder.startsWith("-") || extra.length) throw new Error(USAGE);
  else {
    // npm runs a script from the checkout's root, but the path is meant from where the user stands.
    console.log(
      `Linked ${linkModule(ROOT, resolve(process.env.INIT_CWD ?? ".", folder))}. Press Ctrl+C to stop rebuilding.`,
    );
    await build({ root: ROOT, build: { watch: {}, reportCompressedSize: false } });
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
