// Games for the tests, and the command line's reviews of them. TESSERA names the program.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { TextReader, Uint8ArrayWriter, ZipWriter, type ZipWriterConstructorOptions } from "@zip.js/zip.js";
import type { Detail, Summary } from "tessera-chess";
import { fromRoot } from "./site";

export const SAMPLES = readFileSync(fromRoot("samples/games.pgn"), "utf8");
export const SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

export function pgn(tags: Record<string, string>, moves: string): string {
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${lines.join("")}\n${moves}\n\n`;
}

export function analyse(input: string, ...flags: string[]): { stdout: string; stderr: string } {
  const program = process.env.TESSERA ?? fromRoot("target/debug/tessera");
  const { stdout, stderr, error } = spawnSync(program, ["analyse", "-", ...flags], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return { stdout, stderr };
}

export function reportOf(input: string, ...flags: string[]): string {
  return analyse(input, "--format=html", "--nodes=3000", ...flags).stdout;
}

export function reviewsIn(page: string): { summary: Summary; detail: Detail }[] {
  const blocks = page.matchAll(/class="summary"[^>]*>(\{.*?)<\/script>\s*<script[^>]*>(.*?)<\/script>/g);
  return [...blocks].map(([, summary, detail]) => ({
    summary: JSON.parse(summary),
    detail: JSON.parse(gunzipSync(Buffer.from(detail, "base64")).toString()),
  }));
}

/** The samples as one player's games over three months, with ratings and clocks. */
export const SEASON = SAMPLES.split(/(?=\[Event )/)
  .map((game, index) => {
    const left = [300, 300];
    let ply = 0;
    const stamp = (move: string) => {
      const side = ply++ % 2;
      left[side] = Math.max(3, left[side] - 1 - ((ply * 7) % 19));
      return `${move} {[%clk 0:0${Math.floor(left[side] / 60)}:${String(left[side] % 60).padStart(2, "0")}]}`;
    };
    const [tags, moves] = game.split("\n\n");
    const dated = tags.replace("????.??.??", `2024.0${1 + Math.floor(index / 2)}.1${index}`);
    return `${dated}\n[TimeControl "300+0"]\n\n${moves.replace(/[A-Za-z]\S+/g, stamp)}\n\n`;
  })
  .join("");

export async function zipOf(files: Record<string, string>, options?: ZipWriterConstructorOptions) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}
