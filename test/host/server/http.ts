import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type WebSocket, WebSocketServer } from "ws";
import { Assets } from "./assets.ts";
import { clientBundle } from "./bundle.ts";
import type { WorldOptions } from "./setup.ts";
import { World } from "./world.ts";

export interface Answer {
  status?: number;
  type?: string;
  body: string | Buffer;
}

export interface ServeOptions extends WorldOptions {
  /** Any free port unless given. */
  port?: number;
  /** Markup for the end of each seat's page, after the client's script. */
  extraHtml?: string | ((user: string) => string);
  /** Asked first about every request; returning nothing leaves it to the host. */
  route?(url: URL, request: IncomingMessage): Answer | undefined | Promise<Answer | undefined>;
}

export interface Host {
  url: string;
  world: World;
  close(): Promise<void>;
}

const ADDRESS = "127.0.0.1";
/** A game system's sheets use pictures that come with Foundry. The host has few of them. */
const CORE_PICTURE = /^\/(icons|ui)\/.+\.(svg|png|webp|jpg)$/;
const BLANK = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="#dcd8cb"/></svg>';
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
  ".jpg": "image/jpeg",
  ".woff2": "font/woff2",
  ".ogg": "audio/ogg",
  ".wav": "audio/wav",
  ".mp3": "audio/mpeg",
};

/** Serves a world to browsers on this machine. `/?user=NAME` is that user's seat. */
export async function serve(options: ServeOptions = {}): Promise<Host> {
  const world = new World(options);
  const assets = new Assets(world.modules, world.systemFolder);
  const client = await readFile(await clientBundle());

  const answer = async (request: IncomingMessage): Promise<Answer> => {
    if (!isOurs(request)) return { status: 403, body: "This server answers only its own pages." };
    const url = urlOf(request);
    const routed = await options.route?.(url, request);
    if (routed) return routed;
    if (request.method !== "GET" && request.method !== "HEAD") return { status: 405, body: "Only GET is served." };
    if (url.pathname === "/") return seat(url.searchParams.get("user"), world, assets, options);
    if (url.pathname === "/client.js") return { type: TYPES[".js"], body: client };
    if (url.pathname === "/favicon.ico") return { status: 204, body: "" };
    const file = assets.locate(url.pathname);
    if (!file && world.systemFolder && CORE_PICTURE.test(url.pathname)) return { type: TYPES[".svg"], body: BLANK };
    return file ? { type: TYPES[extname(file)], body: await readFile(file) } : { status: 404, body: "Not found." };
  };

  const server = createServer((request, response) => {
    answer(request).then(
      (found) => respond(response, found),
      (error: Error) => respond(response, { status: 500, body: error.message }),
    );
  });
  const sockets = new WebSocketServer({ noServer: true, path: "/socket" });
  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => stream.destroy());
    if (!isOurs(request)) stream.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    else sockets.handleUpgrade(request, stream, head, (socket) => attach(world, socket, request));
  });

  const port = await listen(server, options.port ?? 0);
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      for (const socket of sockets.clients) socket.terminate();
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return { url: `http://${ADDRESS}:${port}`, world, close };
}

const urlOf = (request: IncomingMessage): URL => new URL(`http://${request.headers.host}${request.url}`);

/** Seats have no passwords, so other sites' pages, and other names for this address, are turned away. */
function isOurs({ headers: { host = "", origin }, socket, url }: IncomingMessage): boolean {
  const names = [ADDRESS, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return names.includes(host) && (origin === undefined || origin === `http://${host}`) && Boolean(url?.startsWith("/"));
}

function seat(user: string | null, world: World, assets: Assets, { extraHtml = "" }: ServeOptions): Answer {
  if (user === null || !world.userNames.includes(user)) {
    const seats = world.userNames.map((name) => `/?user=${encodeURIComponent(name)}`).join("\n");
    return { status: user === null ? 200 : 404, body: `This is a stand-in for Foundry. Its seats are:\n${seats}\n` };
  }
  const extra = typeof extraHtml === "string" ? extraHtml : extraHtml(user);
  const body = assets.page().replace("</body>", () => `<script src="client.js"></script>${extra}</body>`);
  return { type: TYPES[".html"], body };
}

function respond(response: ServerResponse, { status = 200, type = "text/plain; charset=utf-8", body }: Answer): void {
  response.writeHead(status, {
    "content-type": type,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  });
  response.end(body);
}

function attach(world: World, socket: WebSocket, request: IncomingMessage): void {
  socket.on("error", () => socket.terminate());
  const user = urlOf(request).searchParams.get("user") ?? "";
  if (!world.userNames.includes(user)) return socket.close(1008, "There is no such user.");
  const session = world.connect(user, (text) => socket.send(text));
  socket.on("close", () => session.close());
  socket.on("message", (data: Buffer) => {
    try {
      session.receive(data.toString());
    } catch {
      socket.close(1007, "The message could not be read.");
    }
  });
}

function listen(server: Server, port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) => {
      const taken = new Error(`Port ${port} is already in use. Choose another, or stop what is using it.`, {
        cause: error,
      });
      reject(error.code === "EADDRINUSE" ? taken : error);
    });
    server.listen(port, ADDRESS, () => resolve((server.address() as AddressInfo).port));
  });
}
