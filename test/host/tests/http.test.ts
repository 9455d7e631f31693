import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { serve } from "../server/index.ts";
import { sampleModule } from "./table.ts";

async function hosted(options = {}) {
  const files = { "a.js": "// a", ".env": "private", "node_modules/x/a.js": "private", "../outside.txt": "private" };
  const folder = sampleModule({}, files);
  symlinkSync(join(folder, "../outside.txt"), join(folder, "link.txt"));
  const host = await serve({ modules: [folder], data: { actors: [{ name: "Assassin" }] }, ...options });
  onTestFinished(host.close);
  const ask = async (path, headers = {}) => {
    const [response] = await once(get(host.url, { path, headers }), "response");
    return { status: response.statusCode, body: (await response.toArray()).join("") };
  };
  const dial = (user, origin) => new WebSocket(`${host.url.replace("http", "ws")}/socket?user=${user}`, { origin });
  return { host, ask, dial };
}

it("serves a seat whose world comes over the connection, never in the page", async () => {
  const route = (url) => (url.pathname === "/extra" ? { body: "mine" } : undefined);
  const { host, ask, dial } = await hosted({ extraHtml: (user) => `<p>${user}'s seat</p>`, route });
  const { body } = await ask("/?user=player");
  expect(body).toContain("<p>player's seat</p>");
  expect(body).not.toContain("Assassin");
  expect(String(await once(dial("player", host.url), "message").then(([data]) => data))).toContain("Assassin");
  expect(await ask("/extra")).toEqual({ status: 200, body: "mine" });
  expect(await ask("/?user=nobody")).toMatchObject({ status: 404, body: expect.stringContaining("/?user=gm") });
});

it("serves a module's own files and nothing beside them", async () => {
  const { ask } = await hosted();
  expect(await ask("/modules/sample/a.js")).toEqual({ status: 200, body: "// a" });
  for (const path of [
    ".env",
    "node_modules/x/a.js",
    "../outside.txt",
    "..%2Foutside.txt",
    "link.txt",
    "%zz",
    "%00",
    "",
  ]) {
    expect((await ask(`/modules/sample/${path}`)).status, path).toBe(404);
  }
});

it("turns away other host names and other sites' pages", async () => {
  const { ask, dial } = await hosted();
  expect((await ask("/?user=gm", { host: "other.invalid" })).status).toBe(403);
  expect((await ask("/?user=gm", { origin: "http://other.invalid" })).status).toBe(403);
  await expect(once(dial("gm", "http://other.invalid"), "open")).rejects.toThrow("403");
});

it("closes a connection that sends nonsense or has no seat, and goes on", async () => {
  const { ask, dial } = await hosted();
  const socket = dial("gm");
  await once(socket, "open");
  socket.send("{");
  expect((await once(socket, "close"))[0]).toBe(1007);
  expect((await once(dial("nobody"), "close"))[0]).toBe(1008);
  expect((await ask("/?user=gm")).status).toBe(200);
});

it("says when its port is taken", async () => {
  const { host } = await hosted();
  await expect(serve({ port: Number(new URL(host.url).port) })).rejects.toThrow("already in use");
});
