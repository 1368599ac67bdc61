// An Emscripten library: the system calls that the program makes, over Node's `fs`. It is linked into matc.cjs.
//
// Emscripten's own (NODERAWFS) take every stream for a terminal, fail on a pipe that is not ready, lack hard links and
// drive letters, round times and file numbers, and sleep by spinning. `{{{ }}}` is replaced as it is linked.

addToLibrary({
  $NODE__deps: ['$ERRNO_CODES', '$ENV'],
  $NODE__postset: 'Object.assign(ENV, process.env);',
  $NODE: {
    /** By descriptor: a file as `{fd, position, isMoved}`, or a folder as `{entries, position}`. */
    open: [{fd: 0}, {fd: 1}, {fd: 2}],

    bytes: (at, size) => Buffer.from(HEAPU8.buffer, at, size),
    path: (at) => Module['paths'].toHost(NODE.bytes(at, HEAPU8.indexOf(0, at) - at)),
    putPath(hostPath, into, room) {
      const path = Module['paths'].fromHost(hostPath);
      if (path.length >= room) return -ERRNO_CODES['ERANGE'];
      HEAPU8[into + path.copy(HEAPU8, into)] = 0;
      return path.length + 1;
    },
    /** The first buffer of an iovec array that is not empty. The C library asks again for the rest. */
    firstBuffer(iov, count) {
      for (; count > 0; --count, iov += {{{ C_STRUCTS.iovec.__size__ }}}) {
        const size = {{{ makeGetValue('iov', C_STRUCTS.iovec.iov_len, '*') }}};
        if (size > 0) return NODE.bytes({{{ makeGetValue('iov', C_STRUCTS.iovec.iov_base, '*') }}}, size);
      }
      return Buffer.alloc(0);
    },

    /** What `work` returns, 0 for nothing, or a negated errno. */
    call(work) {
      try {
        return work() ?? 0;
      } catch (error) {
        if (!error.syscall) throw error;
        return -(ERRNO_CODES[error.code] ?? ERRNO_CODES['EIO']);
      }
    },
    /** The same, for a descriptor. */
    callOn: (fd, work) => NODE.open[fd] ? NODE.call(() => work(NODE.open[fd])) : -ERRNO_CODES['EBADF'],

    /** Most paths that are asked about are missing, and an exception for each would be slow. */
    stat: (how, path, into) => NODE.call(() => NODE.putStat(how(NODE.path(path), {bigint: true, throwIfNoEntry: false}), into)),
    putStat(stat, into) {
      if (!stat) return -ERRNO_CODES['ENOENT'];
      HEAPU8.fill(0, into, into + {{{ C_STRUCTS.stat.__size__ }}});
      {{{ makeSetValue('into', C_STRUCTS.stat.st_dev, 'Number(stat.dev & 0xffffffffn)', 'i32') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_ino, 'stat.ino', 'i64') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_mode, 'Number(stat.mode)', 'i32') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_nlink, 'Number(stat.nlink)', 'i32') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_uid, 'Number(stat.uid)', 'i32') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_gid, 'Number(stat.gid)', 'i32') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_size, 'stat.size', 'i64') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_mtim.tv_sec, 'stat.mtimeNs / 1000000000n', 'i64') }}};
      {{{ makeSetValue('into', C_STRUCTS.stat.st_mtim.tv_nsec, 'Number(stat.mtimeNs % 1000000000n)', 'i32') }}};
    },

    openFile(path, flags, mode) {
      const host = fs.constants;
      let hostFlags = [host.O_RDONLY, host.O_WRONLY, host.O_RDWR][flags & {{{ cDefs.O_ACCMODE }}}];
      if (flags & {{{ cDefs.O_CREAT }}}) hostFlags |= host.O_CREAT;
      if (flags & {{{ cDefs.O_EXCL }}}) hostFlags |= host.O_EXCL;
      if (flags & {{{ cDefs.O_TRUNC }}}) hostFlags |= host.O_TRUNC;
      if (flags & {{{ cDefs.O_APPEND }}}) hostFlags |= host.O_APPEND;
      if (flags & {{{ cDefs.O_NONBLOCK }}}) hostFlags |= host.O_NONBLOCK;
      return {fd: fs.openSync(path, hostFlags, mode), position: 0};
    },
    openFolder: (path) => ({entries: fs.readdirSync(path, {encoding: 'buffer', withFileTypes: true}), position: 0}),
    /** Reads or writes. Node cannot seek, and a pipe refuses a position, so one is given only after a seek. */
    transfer(how, file, bytes) {
      const size = how(file.fd, bytes, 0, bytes.length, file.isMoved ? file.position : null);
      file.position += size;
      return size;
    },
    /** Turns a count or a negated errno into the answer of a WASI call. */
    answer(result, into) {
      {{{ makeSetValue('into', 0, 'Math.max(result, 0)', 'i32') }}};
      return Math.max(-result, 0);
    },
  },
});

// The program never gives a folder's descriptor to the calls that end in `at`.
const nodeCalls = {
  __syscall_openat: (folder, path, flags, more) => NODE.call(() => {
    const mode = flags & {{{ cDefs.O_CREAT }}} ? {{{ makeGetValue('more', 0, 'i32') }}} : 0;
    const opened = flags & {{{ cDefs.O_DIRECTORY }}} ? NODE.openFolder(NODE.path(path)) : NODE.openFile(NODE.path(path), flags, mode);
    const free = NODE.open.indexOf(null);
    const fd = free < 0 ? NODE.open.length : free;
    NODE.open[fd] = opened;
    return fd;
  }),
  fd_close: (fd) => -NODE.callOn(fd, (file) => {
    NODE.open[fd] = null;
    if (!file.entries) fs.closeSync(file.fd);
  }),
  fd_read: (fd, iov, count, done) => NODE.answer(NODE.callOn(fd, (file) => {
    const bytes = NODE.firstBuffer(iov, count);
    return fd == 0 ? Module['streams'].read(bytes) : NODE.transfer(fs.readSync, file, bytes);
  }), done),
  fd_write: (fd, iov, count, done) => NODE.answer(NODE.callOn(fd, (file) => {
    const bytes = NODE.firstBuffer(iov, count);
    return fd <= 2 ? Module['streams'].write(fd, bytes) : NODE.transfer(fs.writeSync, file, bytes);
  }), done),
  fd_seek: (fd, offset, whence, reached) => -NODE.callOn(fd, (file) => {
    if (fd <= 2) return -ERRNO_CODES['ESPIPE'];
    if (whence == {{{ cDefs.SEEK_CUR }}}) offset += file.position;
    if (whence == {{{ cDefs.SEEK_END }}}) offset += fs.fstatSync(file.fd).size;
    if (offset < 0) return -ERRNO_CODES['EINVAL'];
    file.isMoved ||= offset != file.position;
    file.position = offset;
    {{{ makeSetValue('reached', 0, 'offset', 'i64') }}};
  }),
  fd_sync: (fd) => -NODE.callOn(fd, (file) => fs.fsyncSync(file.fd)),
  // For isatty().
  fd_fdstat_get: (fd, into) => -NODE.callOn(fd, (file) => {
    const type = Module['streams'].isTerminal(file.fd) ? {{{ cDefs.__WASI_FILETYPE_CHARACTER_DEVICE }}} : {{{ cDefs.__WASI_FILETYPE_REGULAR_FILE }}};
    {{{ makeSetValue('into', C_STRUCTS.__wasi_fdstat_t.fs_filetype, 'type', 'i8') }}};
  }),
  // Only standard input is ever waited for.
  __syscall_poll: (fds, count, milliseconds) => Number(Module['streams'].awaitInput(milliseconds < 0 ? Infinity : milliseconds)),
  // Node has no locks, and nothing else is asked of these two.
  __syscall_fcntl64: (fd, command, more) => 0,
  __syscall_ioctl: (fd, request, more) => -ERRNO_CODES['ENOTTY'],

  __syscall_stat64: (path, into) => NODE.stat(fs.statSync, path, into),
  __syscall_lstat64: (path, into) => NODE.stat(fs.lstatSync, path, into),
  __syscall_newfstatat: (folder, path, into, flags) => NODE.stat(flags & {{{ cDefs.AT_SYMLINK_NOFOLLOW }}} ? fs.lstatSync : fs.statSync, path, into),
  __syscall_fstat64: (fd, into) => NODE.callOn(fd, (file) => NODE.putStat(fs.fstatSync(file.fd, {bigint: true}), into)),
  __syscall_fchown32: (fd, user, group) => NODE.callOn(fd, (file) => fs.fchownSync(file.fd, user, group)),
  __syscall_fchmod: (fd, mode) => NODE.callOn(fd, (file) => fs.fchmodSync(file.fd, mode)),
  __syscall_ftruncate64: (fd, size) => NODE.callOn(fd, (file) => fs.ftruncateSync(file.fd, size)),

  __syscall_getdents64: (fd, into, room) => NODE.callOn(fd, (folder) => {
    const [unknown, directory, regular, link] = [0, 4, 8, 10];
    let at = into;
    for (; folder.position < folder.entries.length; ++folder.position) {
      const entry = folder.entries[folder.position];
      const size = ({{{ C_STRUCTS.dirent.d_name }}} + entry.name.length + 8) & ~7;
      if (at + size > into + room) break;
      HEAPU8.fill(0, at, at + size);
      const type = entry.isFile() ? regular : entry.isDirectory() ? directory : entry.isSymbolicLink() ? link : unknown;
      {{{ makeSetValue('at', C_STRUCTS.dirent.d_reclen, 'size', 'i16') }}};
      {{{ makeSetValue('at', C_STRUCTS.dirent.d_type, 'type', 'i8') }}};
      HEAPU8.set(entry.name, at + {{{ C_STRUCTS.dirent.d_name }}});
      at += size;
    }
    return at - into;
  }),
  __syscall_getcwd: (into, room) => NODE.call(() => NODE.putPath(Buffer.from(process.cwd()), into, room)),
  __syscall_readlinkat: (folder, path, into, room) => NODE.call(() =>
    Module['paths'].fromHost(fs.readlinkSync(NODE.path(path), 'buffer')).copy(NODE.bytes(into, room))),
  __syscall_mkdirat: (folder, path, mode) => NODE.call(() => fs.mkdirSync(NODE.path(path), mode)),
  __syscall_rmdir: (path) => NODE.call(() => fs.rmdirSync(NODE.path(path))),
  __syscall_unlinkat: (folder, path, flags) => NODE.call(() => {
    // Only Linux refuses to unlink a folder with the errno on which remove() tries again.
    (fs.lstatSync(NODE.path(path)).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(NODE.path(path));
  }),
  __syscall_renameat: (fromFolder, from, toFolder, to) => NODE.call(() => fs.renameSync(NODE.path(from), NODE.path(to))),

  // At once, without the destructors of statics: Clang registers one of yaml-cpp's with the wrong signature.
  proc_exit: (code) => process.exit(code),

  // For libc.c.
  node_kill: (id, signal) => NODE.call(() => void process.kill(id, signal)),
  node_link: (from, to) => NODE.call(() => fs.linkSync(NODE.path(from), NODE.path(to))),
  node_realpath: (path, into, room) => NODE.call(() => NODE.putPath(fs.realpathSync.native(NODE.path(path), 'buffer'), into, room)),
  node_sleep: (milliseconds) => NODE.call(() => Module['streams'].sleep(milliseconds)),
};
for (const name of Object.keys(nodeCalls)) nodeCalls[`${name}__deps`] = ['$NODE'];
addToLibrary({...nodeCalls, fd_write__postset: '', fd_seek__i53abi: true, __syscall_ftruncate64__i53abi: true});
