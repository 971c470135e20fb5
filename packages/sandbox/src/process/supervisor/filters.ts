/** Seccomp filters, as programs in classic BPF. Calls are given by their numbers on x86-64 and on ARM64. */
import { constants } from 'node:os';

type Instruction = [code: number, ifTrue: number, ifFalse: number, value: number];
type Syscall = [x64: number, arm64: number];

const IS_ARM = process.arch === 'arm64';
const ARCHITECTURE = IS_ARM ? 0xc00000b7 : 0xc000003e;
const { EPERM, ENOSYS, EOPNOTSUPP, EAFNOSUPPORT } = constants.errno;

const numberOf = ([x64, arm64]: Syscall) => (IS_ARM ? arm64 : x64);

export const CONNECT = numberOf([42, 203]);
const LISTEN = numberOf([50, 201]);
const CLONE = numberOf([56, 220]);
const SOCKET = numberOf([41, 198]);
/** `fallocate` can fill a disk before the watchdog checks. When it is refused, the C library writes the file instead. */
const FALLOCATE = numberOf([285, 47]);
/** `futex_requeue`. Newer system calls are refused until they have been reviewed. */
const LAST_KNOWN = 456;

/** Servers do not need these calls, and they expose much of the kernel. */
const FORBIDDEN: Record<string, Syscall> = {
  acct: [163, 89],
  add_key: [248, 217],
  bpf: [321, 280],
  chroot: [161, 51],
  delete_module: [176, 106],
  fanotify_init: [300, 262],
  finit_module: [313, 273],
  fsconfig: [431, 431],
  fsmount: [432, 432],
  fsopen: [430, 430],
  fspick: [433, 433],
  init_module: [175, 105],
  kcmp: [312, 272],
  kexec_file_load: [320, 294],
  kexec_load: [246, 104],
  keyctl: [250, 219],
  migrate_pages: [256, 238],
  mount: [165, 40],
  mount_setattr: [442, 442],
  move_mount: [429, 429],
  move_pages: [279, 239],
  name_to_handle_at: [303, 264],
  open_by_handle_at: [304, 265],
  open_tree: [428, 428],
  perf_event_open: [298, 241],
  pidfd_getfd: [438, 438],
  pivot_root: [155, 41],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  ptrace: [101, 117],
  quotactl: [179, 60],
  quotactl_fd: [443, 443],
  reboot: [169, 142],
  request_key: [249, 218],
  setns: [308, 268],
  swapoff: [168, 225],
  swapon: [167, 224],
  syslog: [103, 116],
  umount2: [166, 39],
  unshare: [272, 97],
  userfaultfd: [323, 282],
  vmsplice: [278, 75],
};

/** These fail with ENOSYS, so that programs fall back to other calls. */
const ABSENT: Record<string, Syscall> = {
  // A filter cannot see what these do.
  clone3: [435, 435],
  io_uring_setup: [425, 425],
  io_uring_enter: [426, 426],
  io_uring_register: [427, 427],
  // These hold memory that no process is charged for.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  msgget: [68, 186],
  semget: [64, 190],
  shmget: [29, 194],
};

/** Unix, IPv4, IPv6 and netlink. Others, such as vsock, reach past a network namespace. */
const SOCKET_FAMILIES = [1, 2, 10, 16];
const NEW_NAMESPACES = 0x7e020000;

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const [LOAD_CALL, LOAD_ARCHITECTURE, LOAD_FIRST_ARGUMENT] = [load(0), load(4), load(16)];
const answer = (action: number): Instruction => [0x06, 0, 0, action];
const ALLOW = answer(0x7fff0000);
const NOTIFY = answer(0x7fc00000);
const fail = (errno: number) => answer(0x50000 | errno);

/** Runs `then`, which must end with a return, if the loaded value passes the test. */
const when =
  (test: number) =>
  (value: number, ...then: Instruction[]): Instruction[] => [[test, 0, then.length, value], ...then];
const [ifEqual, ifAbove, ifAnyBit] = [when(0x15), when(0x25), when(0x45)];

function assemble(program: Instruction[]): Buffer {
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [code, ifTrue, ifFalse, value]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([ifTrue, ifFalse], 8 * index + 2);
    bytes.writeUInt32LE(value, 8 * index + 4);
  }
  return bytes;
}

const refuseAll = (calls: Record<string, Syscall>, errno: number) =>
  Object.values(calls).flatMap((call) => ifEqual(numberOf(call), fail(errno)));

export const JAIL_FILTER = assemble([
  LOAD_ARCHITECTURE,
  [0x15, 1, 0, ARCHITECTURE],
  fail(ENOSYS),
  LOAD_CALL,
  ...ifAbove(LAST_KNOWN, fail(ENOSYS)),
  ...refuseAll(FORBIDDEN, EPERM),
  ...refuseAll(ABSENT, ENOSYS),
  ...ifEqual(FALLOCATE, fail(EOPNOTSUPP)),
  ...ifEqual(CLONE, LOAD_FIRST_ARGUMENT, ...ifAnyBit(NEW_NAMESPACES, fail(EPERM)), ALLOW),
  ...ifEqual(
    SOCKET,
    LOAD_FIRST_ARGUMENT,
    ...SOCKET_FAMILIES.flatMap((family) => ifEqual(family, ALLOW)),
    fail(EAFNOSUPPORT),
  ),
  ALLOW,
]);

/** Holds each `connect` and `listen` until the supervisor has seen it. */
export const WATCH_FILTER = assemble([
  LOAD_CALL,
  ...ifEqual(CONNECT, NOTIFY),
  ...ifEqual(LISTEN, NOTIFY),
  ALLOW,
]);
