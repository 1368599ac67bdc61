// Between the host's paths and those of the program, which always believes that it runs on a POSIX system.

/**
 * @typedef {object} Paths
 * @property {(path: Buffer) => Buffer} toHost
 * @property {(path: Buffer) => Buffer} fromHost
 */

/** @type {Paths} Bytes, so that a name in any encoding leads back to its file. */
export const portablePaths = { toHost: (path) => path, fromHost: (path) => path };

/** @type {Paths} The C++ library takes only `/...` for absolute, so within the program `C:\a` is `/C:/a`. */
export const windowsPaths = {
  toHost: (path) => Buffer.from(path.toString().replace(/^\/([a-z]:)(\/|$)/i, "$1/")),
  fromHost: (path) => Buffer.from(path.toString().replaceAll("\\", "/").replace(/^(?=[a-z]:)/i, "/")),
};
