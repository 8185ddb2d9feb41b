import { defineConfig } from "vitest/config";

// The build is committed inside the server's crate, so that `cargo install` needs no Node. Its
// file names carry no hash; the server's ETags tell a browser when one has changed.
export default defineConfig({
  build: {
    outDir: "../crates/server/app",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      output: { entryFileNames: "[name].js", chunkFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
  test: { include: ["tests/*.test.ts"], maxWorkers: 2, testTimeout: 180_000, hookTimeout: 60_000 },
});
