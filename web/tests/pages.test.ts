import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { awaitTurn, expectAccessible, PHONE, screenshot, startGame, url, visit } from "./harness";

test.each(["light", "dark"] as const)(
  "axe-core finds nothing serious in the %s theme",
  async (colorScheme) => {
    const page = await visit("/", { colorScheme });
    await startGame(page, { game: "regions", opening: 8 }, ["human", "invite"]);
    await awaitTurn(page);
    await expectAccessible(page);
    for (const path of ["/", "/new/regions", "/new/give_take", "/learn", "/analysis", "/sites"]) {
      await page.goto(url + path);
      await expectAccessible(page);
      if (path === "/") await screenshot(page, `home-${colorScheme}`);
    }
  },
);

test("the first page loads under 100 kB of compressed script, all from its own server", async () => {
  const page = await visit("/", PHONE);
  await screenshot(page, "home-phone");
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((entry) => entry.name),
  );
  expect(loaded.filter((name) => !name.startsWith(url))).toEqual([]);
  let bytes = 0;
  for (const name of loaded.filter((name) => name.endsWith(".js"))) {
    bytes += gzipSync(await (await page.request.get(name)).body()).length;
  }
  console.log(`The first page loads ${bytes} bytes of compressed script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(100_000);
});
