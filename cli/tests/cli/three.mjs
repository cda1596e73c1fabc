// node three.mjs THREE_FOLDER MODEL.glb OUT.png [QUERY]
// Serves three.html on this machine, opens it in Chromium, and saves the picture that it posts.
// CHROMIUM names the browser where it is not `chromium` on the PATH.

import { spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";

const [three, model, output, query = ""] = process.argv.slice(2);
// The caller removes it with the picture: the browser's children still write to it as it ends.
const profile = fs.mkdtempSync(path.resolve(`${output}.profile-`));
let browser;
let failure = "the browser ended before it drew anything";

function stop(cause) {
  failure = cause;
  browser.kill();
}

const server = http.createServer(async (request, response) => {
  const route = new URL(request.url, "http://localhost").pathname;
  if (route === "/picture") {
    fs.writeFileSync(output, await buffer(request));
    stop(null);
  } else if (route === "/error") {
    stop(String(await buffer(request)));
  } else if (route === "/") {
    response.setHeader("content-type", "text/html");
    response.write(fs.readFileSync(new URL("three.html", import.meta.url)));
  } else if (route === "/model") {
    response.write(fs.readFileSync(model));
  } else if (route.startsWith("/three/")) {
    response.setHeader("content-type", "text/javascript");
    response.write(fs.readFileSync(path.join(three, route.slice("/three/".length))));
  }
  response.end();
});

server.listen(0, "127.0.0.1", () => {
  const flags = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    `http://127.0.0.1:${server.address().port}/?${query}`,
  ];
  browser = spawn(process.env.CHROMIUM ?? "chromium", flags, { stdio: "ignore" });
  browser.on("error", (error) => (failure = `this test needs Chromium: ${error.message}`));
  browser.on("close", () => {
    if (failure) console.error(failure);
    process.exit(failure ? 1 : 0);
  });
  setTimeout(stop, 300_000, "the browser drew nothing in five minutes");
});
