import { z } from 'zod';

/** Far from the isolates' formats, so that a worker from before there were processes refuses these. */
export const PROCESS_FORMAT = 1000;

/** The home, the working directory and the volume's mount point. */
export const HOME = '/data';
/** Where a package or a folder is installed. */
export const APP = '/app';

/** What a version stores as its code. Fields are only ever added. */
export const ProcessProgram = z.object({
  /** Its installed files, relative to the folder of files. */
  install: z.string(),
  /** They are the whole file system. Otherwise they are at `APP`, beside the host's system programs. */
  isImage: z.boolean(),
  /** The release, such as `3.12`, that they were installed for. */
  python: z.string().optional(),
  /** It is written with the kit. Then `command` is only its entry module, which the guest loads. */
  isKit: z.boolean().optional(),
  command: z.array(z.string()),
  /** They follow the command, with each `${NAME}` filled in. */
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  /** The installed folders that hold the server's own code, and not its dependencies. */
  ownFolders: z.array(z.string()),
  /** Files and folders of `APP` that its code opens by a relative path. The home gets a link to each. */
  besideHome: z.array(z.string()).optional(),
});
export type ProcessProgram = z.infer<typeof ProcessProgram>;

/** What an installer has found out. */
export type Recipe = Omit<ProcessProgram, 'install' | 'args'>;

/** Only a variable that it has is filled in, so other text of that shape stays as it is. */
export const withVariables = (args: string[], variables: Record<string, string>) =>
  args.map((arg) =>
    arg.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
      Object.hasOwn(variables, name) ? (variables[name] as string) : whole,
    ),
  );
