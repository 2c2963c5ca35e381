import { dirname, relative, resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Plugin, ViteDevServer } from "vite";
import { RulesmithError } from "./error.js";
import { isHidden, isSource, readSources } from "./node.js";
import { Pack } from "./pack.js";

export interface PluginOptions {
  /** Packs of several files and folders, from Vite's root. The pack `finds` is imported as `"rulesmith:finds"`. */
  packs?: Readonly<Record<string, readonly string[]>>;
}

const QUERY = "?rulesmith";
const SCHEME = "rulesmith:";
const MODULE = `\0${SCHEME}`;
/** Vite's watcher drops a second save of a file that comes within 50 ms, so the files are read after that. */
const DEAF_MILLISECONDS = 60;

/**
 * Lets a page import a folder of rules as a `LivePack`: `import loot from "./rules/loot?rulesmith"`.
 * A save swaps the rules in the running page. A mistake shows in the overlay, and fails a build.
 */
export default function rulesmith({ packs = {} }: PluginOptions = {}): Plugin {
  /** The paths of each pack that has been imported, by its module. */
  const imported = new Map<string, string[]>();
  let root = ".";
  let server: ViteDevServer | undefined;

  return {
    name: "rulesmith",
    enforce: "pre",
    // The scan for dependencies can't see into these modules, and a late find would reload the page.
    config: () => ({ optimizeDeps: { exclude: ["rulesmith"] } }),
    configResolved: (config) => void (root = config.root),
    configureServer: (started) => void (server = started),

    resolveId(source, importer) {
      if (source.startsWith(SCHEME)) {
        const name = source.slice(SCHEME.length);
        if (!Object.hasOwn(packs, name)) this.error(`the plug-in's option \`packs\` has no \`${name}\``);
        return moduleOf(packs[name].map((path) => resolve(root, path)));
      }
      if (!source.endsWith(QUERY)) return null;
      const path = source.slice(0, -QUERY.length);
      return moduleOf([resolve(path.startsWith(".") && importer ? dirname(importer) : root, path)]);
    },

    async load(id) {
      if (!id.startsWith(MODULE)) return null;
      const paths = pathsOf(id);
      imported.set(id, paths);
      server?.watcher.add(paths);
      let sources: Record<string, string | Uint8Array> = {};
      try {
        sources = await readSources(paths, root);
        if (!server) Object.keys(sources).forEach((name) => this.addWatchFile(resolve(root, name)));
        (await Pack.fromSources(sources)).free();
      } catch (error) {
        throw error instanceof RulesmithError ? forOverlay(error, sources, root) : error;
      }
      return moduleText(sources);
    },

    async hotUpdate({ file, modules }) {
      const touched = [...imported].filter(([, paths]) => paths.some((path) => holds(path, resolve(file))));
      if (touched.length === 0) return;
      await setTimeout(DEAF_MILLISECONDS);
      const stale = touched.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
      // A page that opened on broken rules has no module that could take the new ones.
      if (stale.some((module) => !module.isSelfAccepting)) this.environment.hot.send({ type: "full-reload" });
      return [...modules, ...stale];
    },
  };

  // Encoded, so that nothing in a path looks to Vite like a query or a file's extension.
  function moduleOf(paths: string[]): string {
    return MODULE + Buffer.from(JSON.stringify(paths.map((path) => relative(root, path)))).toString("base64url");
  }

  function pathsOf(id: string): string[] {
    const paths: string[] = JSON.parse(Buffer.from(id.slice(MODULE.length), "base64url").toString());
    return paths.map((path) => resolve(root, path));
  }
}

function holds(path: string, file: string): boolean {
  return path === file || (isSource(file) && !relative(path, file).split(sep).some(isHidden));
}

/** A module that hands its sources to the live pack of the module that it replaces. */
function moduleText(sources: Record<string, string | Uint8Array>): string {
  const files = Object.entries(sources).map(([name, content]) => {
    const literal = typeof content === "string" ? JSON.stringify(content) : `new Uint8Array([${content.join()}])`;
    return `[${JSON.stringify(name)}, ${literal}]`;
  });
  return `import { LivePack } from "rulesmith";
const sources = new Map([${files.join(",\n")}]);
const live = import.meta.hot?.data.live ?? (await LivePack.fromSources(sources));
if (import.meta.hot) {
  import.meta.hot.accept();
  import.meta.hot.data.live = live;
  live.update(sources);
}
export default live;
`;
}

/** The error, with the members from which Vite shows its place. */
function forOverlay(error: RulesmithError, sources: Record<string, string | Uint8Array>, root: string): Error {
  const { file, line, column, help } = error;
  const shown = Object.assign(new Error(help ? `${error.message}\nhelp: ${help}` : error.message), { stack: "" });
  const text = file === null ? undefined : sources[file];
  if (file === null || line === null || column === null || typeof text !== "string") return shown;
  const written = text.split(/\r\n?|\n/)[line - 1] ?? "";
  const gutter = `${line} | `;
  const frame = `${gutter}${written.replaceAll("\t", " ")}\n${"| ".padStart(gutter.length)}${"^".padStart(column)}`;
  const id = resolve(root, file);
  return Object.assign(shown, { plugin: "rulesmith", id, loc: { file: id, line, column }, frame });
}
