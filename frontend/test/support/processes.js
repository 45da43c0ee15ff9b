// The real programs that tests run, each on a free loopback port with a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { binary, findProgram } from "./binary.js";
import { eventually } from "./wait.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A program that listens on a port, and can be stopped and started again with its data intact. */
class Daemon {
  folder = mkdtempSync(join(tmpdir(), "chessroom-test-"));
  #child;

  /** describe is given the port and the folder, and returns the command line. */
  static async start(describe) {
    const daemon = new Daemon();
    daemon.port = await freePort();
    daemon.command = describe(daemon);
    await daemon.start();
    return daemon;
  }

  async start() {
    const [program, ...args] = this.command;
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith("CHESSROOM_")),
    );
    const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    this.printed = "";
    child.stdout.on("data", (chunk) => {
      this.printed += chunk;
    });
    this.#child = child;
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    await eventually(async () => {
      if (child.exitCode !== null) return;
      const socket = connect(this.port, "127.0.0.1");
      await once(socket, "connect");
      socket.destroy();
    });
    if (child.exitCode !== null) throw new Error(`${program} did not start: ${log}`);
  }

  async stop(signal = "SIGKILL") {
    if (this.#child.kill(signal)) await once(this.#child, "exit");
  }

  async close() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function startRedis() {
  return Daemon.start(({ port, folder }) => [
    findProgram("redis-server"),
    ...`--bind 127.0.0.1 --port ${port} --appendonly yes --appendfsync always`.split(" "),
    ...["--dir", folder],
  ]);
}

/** Starts Chessroom on SQLite, or on redis if it is given. Its admin method runs that command. */
export async function startChessroom({ redis, flags = [] }) {
  const storeFlags = (folder) =>
    redis ? ["--redis-url", `redis://127.0.0.1:${redis.port}`] : ["--data", folder];
  const server = await Daemon.start(({ port, folder }) => [
    ...[binary(), "serve", "--addr", `127.0.0.1:${port}`],
    ...storeFlags(folder),
    ...flags,
  ]);
  server.admin = (...args) => execFileSync(binary(), ["admin", ...args, ...storeFlags(server.folder)]);
  return server;
}

/** Starts nginx, with TLS, in front of the server on upstreamPort. */
export function startNginx(upstreamPort, basePath) {
  return Daemon.start(({ port, folder }) => {
    const certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=chess.test";
    execFileSync("openssl", `${certificate} -keyout key.pem -out cert.pem`.split(" "), {
      cwd: folder,
      stdio: "ignore",
    });
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (kind) => `${kind}_temp_path ${kind};`,
    );
    writeFileSync(
      join(folder, "nginx.conf"),
      `daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        access_log off;
        ${temporary.join("\n")}
        server {
          listen 127.0.0.1:${port} ssl;
          ssl_certificate cert.pem;
          ssl_certificate_key key.pem;
          location ${basePath} {
            proxy_pass http://127.0.0.1:${upstreamPort};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header X-Forwarded-Proto $scheme;
          }
        }
      }`,
    );
    return [findProgram("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  });
}
