// The bytes of a file, out of its gzip or zip.

/** A file's bytes. It has a name if it is one of several in a zip. */
export interface Part {
  name?: string;
  content: string | ArrayBuffer;
}

/** A file of games is read into memory whole. */
const MAX_MIB = 64;
const MAX_BYTES = MAX_MIB * 2 ** 20;
const TOO_LARGE = `it holds over ${MAX_MIB} MiB of games. Split it, or use \`tessera analyse\`.`;
const DAMAGED = "it is damaged or cut short.";
const GZIP = [0x1f, 0x8b];
const ZIP = [0x50, 0x4b, 0x03, 0x04];
/** If a zip has files with these endings, its other files are passed over. */
const CHESS_ENDING = /\.(pgn|epd|fen)$/i;
/** macOS adds a hidden twin of each file. */
const HIDDEN = /(^|\/)\.[^/]*$/;

export async function streamOf(file: Blob): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const isGzip = await startsWith(file, GZIP);
  return isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
}

export async function partsOf(file: Blob): Promise<Part[]> {
  return (await startsWith(file, ZIP)) ? unzip(file) : [{ content: await bytesOf(await streamOf(file)) }];
}

async function startsWith(file: Blob, magic: readonly number[]): Promise<boolean> {
  const start = new Uint8Array(await file.slice(0, magic.length).arrayBuffer());
  return magic.every((byte, index) => byte === start[index]);
}

function bytesOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    let size = 0;
    const limit = new TransformStream({
      transform(chunk, controller) {
        size += chunk.length;
        if (size <= MAX_BYTES) return controller.enqueue(chunk);
        reject(new Error(TOO_LARGE));
        controller.terminate();
      },
    });
    new Response(stream.pipeThrough(limit)).arrayBuffer().then(resolve, () => reject(new Error(DAMAGED)));
  });
}

async function unzip(file: Blob): Promise<Part[]> {
  const zip = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const explain = ({ message }: Error): never => {
    if (message === zip.ERR_ENCRYPTED) throw new Error("it needs a password. Unpack it first.");
    if (message === zip.ERR_UNSUPPORTED_COMPRESSION)
      throw new Error("a browser cannot undo its kind of compression. Unpack it first.");
    throw new Error(DAMAGED);
  };
  // Nothing is written under a file's name, so any name will do.
  const options = { checkCrc32: true, useWebWorkers: false, filenameValidation: "tolerant" } as const;
  const entries = await new zip.ZipReader(new zip.BlobReader(file), options).getEntries().catch(explain);
  const visible = entries.flatMap((entry) => (entry.directory || HIDDEN.test(entry.filename) ? [] : [entry]));
  const ofChess = visible.filter(({ filename }) => CHESS_ENDING.test(filename));
  const members = ofChess.length > 0 ? ofChess : visible;
  if (members.length === 0) throw new Error("it holds no file.");
  // The reader refuses a file that grows past the size in the index.
  if (members.reduce((bytes, member) => bytes + member.uncompressedSize, 0) > MAX_BYTES)
    throw new Error(TOO_LARGE);
  const parts: Part[] = [];
  for (const member of members) {
    const name = members.length > 1 ? member.filename : undefined;
    parts.push({ name, content: await member.arrayBuffer().catch(explain) });
  }
  return parts;
}
