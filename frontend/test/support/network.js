import { once } from "node:events";
import { connect, createServer } from "node:net";

/** One visitor's way to the server, which a test can break in the ways that a phone's does. */
export async function startNetwork(serverPort) {
  const links = new Set();
  let up = true;
  let farPort = serverPort;

  const listener = createServer((near) => {
    if (!up) return near.destroy();
    const far = connect(farPort, "127.0.0.1");
    const link = { far, sends: true, receives: true, close: () => [near.destroy(), far.destroy()] };
    links.add(link);
    near.on("data", (chunk) => link.sends && far.write(chunk));
    far.on("data", (chunk) => link.receives && near.write(chunk));
    near.on("close", () => link.sends && far.destroy());
    far.on("close", () => link.receives && near.end());
    for (const socket of [near, far]) socket.setNoDelay().on("error", () => {});
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");

  return {
    port: listener.address().port,
    /** Closes every connection, and refuses new ones. */
    cut() {
      up = false;
      for (const link of links) link.close();
    },
    /** Lets nothing more through, and tells neither end. */
    goSilent() {
      up = false;
      for (const link of links) link.sends = link.receives = false;
    },
    /** Lets what the visitor sends arrive, but none of the answers. */
    loseAnswers() {
      for (const link of links) link.receives = false;
    },
    /** Holds back the server's answers until the function that it returns is called. */
    delayAnswers() {
      for (const { far } of links) far.pause();
      return () => {
        for (const { far } of links) far.resume();
      };
    },
    /** Takes new connections again. The old ones stay as they are. */
    restore() {
      up = true;
    },
    /** Sends new connections to another port, as a load balancer would. */
    leadTo(port) {
      farPort = port;
    },
    close() {
      this.cut();
      listener.close();
    },
  };
}
