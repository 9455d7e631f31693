// An ESLint rule for imports of `src/`: they go only the allowed ways, and enter a folder by its `index.ts`.
import { existsSync } from "node:fs";
import { posix, relative } from "node:path";

const isWithin = (path, folder) => path.startsWith(`${folder}/`);

/** "src/a/b/c.ts" is in "src/a" and "src/a/b". */
function foldersOf(path) {
  const names = path.split("/");
  return names.slice(2).map((_, i) => names.slice(0, i + 2).join("/"));
}

function faultIn(file, target, mayImport, root) {
  for (const [folder, allowed] of Object.entries(mayImport)) {
    if (isWithin(file, folder) && ![folder, ...allowed].some((each) => target === each || isWithin(target, each))) {
      return `${folder} may import only ${[folder, ...allowed].join(", ")}.`;
    }
  }
  const entry = foldersOf(target)
    .filter((folder) => !isWithin(file, folder))
    .map((folder) => `${folder}/index.ts`)
    .find((each) => existsSync(`${root}/${each}`));
  return entry && entry !== target ? `Import ${entry}, not the files behind it.` : undefined;
}

export const folders = {
  meta: { type: "problem", schema: [{ type: "object" }] },
  create(context) {
    const file = relative(context.cwd, context.filename).replaceAll("\\", "/");
    function check({ source }) {
      if (typeof source?.value !== "string" || !source.value.startsWith(".")) return;
      const target = posix.join(posix.dirname(file), source.value);
      const message = isWithin(target, "src") && faultIn(file, target, context.options[0], context.cwd);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
