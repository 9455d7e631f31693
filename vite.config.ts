import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    lib: { entry: "src/main.ts", formats: ["es"], fileName: "blow-by-blow" },
    sourcemap: true,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    // Foundry builds hook names from class names.
    rolldownOptions: {
      output: {
        keepNames: true,
        minify: true,
        chunkFileNames: "[name]-[hash].js",
        // All that start-up needs goes in one file, which compresses better than many.
        codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
      },
    },
  },
});
