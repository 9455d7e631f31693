import type { Environment } from "../common/protocol.ts";
import { boot } from "./boot.ts";
import { standIn } from "./stand-in.ts";

const browser: Environment = {
  connect(receive, closed) {
    const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    socket.addEventListener("message", (event: MessageEvent<string>) => receive(event.data));
    socket.addEventListener("close", closed);
    return (text) => socket.send(text);
  },

  importModule: (path) => import(/* @vite-ignore */ new URL(path, document.baseURI).href),

  addStyle: (path, layer) =>
    new Promise((resolve, reject) => {
      const style = document.createElement("style");
      style.textContent = `@import ${JSON.stringify(path)}${layer ? ` layer(${layer})` : ""};`;
      style.onload = () => resolve();
      style.onerror = () => reject(new Error(`The style sheet ${path} is missing.`));
      document.head.append(style);
    }),
};

// The test harness brings its own environment.
const { standInEnvironment = browser } = globalThis as { standInEnvironment?: Environment };
Object.assign(globalThis, { standIn });
standIn.started = boot(standInEnvironment);
