import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath } from "vite";

const SOURCE = normalizePath(fileURLToPath(new URL("src", import.meta.url)));

export default defineConfig({
  publicDir: false,
  build: {
    lib: { entry: "src/main.ts", formats: ["es"], fileName: "blow-by-blow" },
    sourcemap: true,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    // Foundry builds hook names from class names.
    rolldownOptions: {
      // Importing a folder's entry must load only the files that are used, or start-up would load everything.
      treeshake: { moduleSideEffects: (id) => !normalizePath(id).startsWith(SOURCE) },
      output: {
        keepNames: true,
        minify: true,
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: {
          groups: [
            { name: "start", tags: ["$initial"] },
            { name: "shared", minShareCount: 2 },
          ],
        },
      },
    },
  },
});
