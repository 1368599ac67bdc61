// The standard streams with the blocking calls that a C program expects: one half for each thread.
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";

/**
 * @typedef {object} Link
 * @property {import("node:worker_threads").MessagePort} port Carries requests one way, and input the other.
 * @property {Int32Array} counts Shared memory, on which the worker can wait.
 * @typedef {"input" | {fd: number, bytes: Uint8Array}} Request
 */

/** The places in `counts`. Nothing counts at `never`. */
const [arrived, shown, never] = [0, 1, 2];
/** A shell's code for a process that SIGPIPE has ended. */
const brokenPipe = 141;

/**
 * The main thread's half. A stream is opened only once it is needed, since that changes it for other processes.
 * @param {{stdin: NodeJS.ReadableStream, stdout: NodeJS.WritableStream, stderr: NodeJS.WritableStream}} streams
 * @returns {Link}
 */
export function serveStreams(streams) {
  const { port1, port2 } = new MessageChannel();
  const counts = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  /** @param {number} place */
  const count = (place) => {
    Atomics.add(counts, place, 1);
    Atomics.notify(counts, place);
  };
  /** @param {Uint8Array | null} bytes Null at the end. */
  const pass = (bytes) => {
    port1.postMessage(bytes);
    count(arrived);
  };
  const end = () => {
    pass(null);
  };
  port1.on("message", (/** @type {Request} */ request) => {
    if (request === "input") {
      streams.stdin.on("data", pass).on("end", end).on("error", end);
    } else {
      (request.fd === 1 ? streams.stdout : streams.stderr).write(request.bytes, () => {
        count(shown);
      });
    }
  });
  return { port: port2, counts };
}

/** The worker's half. */
export class BlockingStreams {
  #link;
  #isReading = false;
  /** @type {Uint8Array | null} What has arrived and is not read yet; null at the end. */
  #input = new Uint8Array();

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {number} fd */
  isTerminal(fd) {
    return isatty(fd);
  }

  /** @param {number} milliseconds */
  sleep(milliseconds) {
    Atomics.wait(this.#link.counts, never, 0, milliseconds);
  }

  /**
   * Whether `read` would return at once, by the end of this time.
   * @param {number} milliseconds
   */
  awaitInput(milliseconds) {
    const { port, counts } = this.#link;
    if (!this.#isReading) port.postMessage("input");
    this.#isReading = true;
    const deadline = performance.now() + milliseconds;
    while (this.#input?.length === 0) {
      const before = Atomics.load(counts, arrived);
      /** @type {{message: Uint8Array | null} | undefined} */
      const next = receiveMessageOnPort(port);
      if (next) this.#input = next.message;
      else if (Atomics.wait(counts, arrived, before, deadline - performance.now()) === "timed-out") return false;
    }
    return true;
  }

  /**
   * Returns how many bytes it has read: at least one, or none at the end.
   * @param {Uint8Array} into
   */
  read(into) {
    this.awaitInput(Infinity);
    if (!this.#input) return 0;
    const part = this.#input.subarray(0, into.length);
    into.set(part);
    this.#input = this.#input.subarray(part.length);
    return part.length;
  }

  /**
   * Returns how many bytes it has written.
   * @param {number} fd
   * @param {Uint8Array} bytes
   */
  write(fd, bytes) {
    if (isatty(fd)) return this.#show(fd, bytes);
    for (;;) {
      try {
        return writeSync(fd, bytes);
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === "EPIPE") process.exit(brokenPipe);
        // Another process may have made the pipe non-blocking.
        if (code !== "EAGAIN") throw error;
        this.sleep(1);
      }
    }
  }

  /**
   * A Windows console shows UTF-8 and colours only through Node's own stream.
   * @param {number} fd
   * @param {Uint8Array} bytes
   */
  #show(fd, bytes) {
    const { port, counts } = this.#link;
    const before = Atomics.load(counts, shown);
    port.postMessage({ fd, bytes: new Uint8Array(bytes) });
    Atomics.wait(counts, shown, before);
    return bytes.length;
  }
}
