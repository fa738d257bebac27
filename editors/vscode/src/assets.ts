// Which files belong to an asset. The server has the last word; this decides only whether it is worth starting.
// The Neovim plugin has the same rules, and editors/testdata/files.json tests both.
// Paths here are those of URIs, which have forward slashes on every system.
import { posix } from 'node:path';

/** What the rules need to know of the disk. */
export interface Disk {
  /** A file's text, or undefined if there is none to read. */
  read(file: string): Promise<string | undefined>;
  /** Whether a folder is the top of a repository or of the workspace. */
  isTop(folder: string): Promise<boolean>;
}

const manifests = ['open-design.json', 'open-design-marketplace.json', '.od-lsp.yaml'];
const claudeManifest = '.claude-plugin/plugin.json';
const foldersOfLooseMarkdown = ['skills', 'design-templates', 'craft'];
const designFiles = [
  'tokens.css',
  'components.html',
  'DESIGN.md',
  'manifest.json',
  'metadata.json',
  'USAGE.md',
  'tailwind-v4.css',
  'design-tokens.json',
  'components.manifest.json',
];

/** Names from the token schema that an application's own style sheet is unlikely to declare. */
const tellingTokens = /--(accent-on|elev-raised|section-y-desktop)\s*:/;

/** Globs that match every asset file, and some files that only look like one. */
export const candidateGlobs = [
  '[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]',
  ...manifests,
  claudeManifest,
  ...foldersOfLooseMarkdown.map((folder) => `${folder}/*.md`),
  ...designFiles,
  'source/*.json',
].map((glob) => `**/${glob}`);

export async function isAssetFile(file: string, disk: Disk): Promise<boolean> {
  const { dir: folder, base: name, ext } = posix.parse(file);
  const folderName = posix.basename(folder);
  if (name.toLowerCase() === 'skill.md' || manifests.includes(name) || file.endsWith(`/${claudeManifest}`)) {
    return true;
  }
  if (ext === '.md' && foldersOfLooseMarkdown.includes(folderName)) {
    return true;
  }
  if (designFiles.includes(name) && (await isDesignSystem(folder, disk))) {
    return true;
  }
  return ext === '.json' && folderName === 'source' && isDesignSystem(posix.dirname(folder), disk);
}

async function isDesignSystem(folder: string, disk: Disk): Promise<boolean> {
  const read = (name: string) => disk.read(posix.join(folder, name));
  if (posix.basename(posix.dirname(folder)) === 'design-systems') {
    return true;
  }
  if ((await read('manifest.json'))?.includes('od-design-system-project')) {
    return true;
  }
  if (!(await disk.isTop(folder))) {
    return false;
  }
  const [prose, fixture, tokens] = await Promise.all(['DESIGN.md', 'components.html', 'tokens.css'].map(read));
  const companions = [prose, fixture].filter((text) => text !== undefined).length;
  return companions === 2 || (companions === 1 && tellingTokens.test(tokens ?? ''));
}

/** Whether a SKILL.md is written for Open Design or DeepSeek Harness, whose keys VS Code does not know. */
export function isHostSkill(file: string, text: string): boolean {
  // An unclosed frontmatter counts too, since the author may be typing it.
  const frontmatter = /^\s*---[\s\S]*?(?=\n---|$)/.exec(text)?.[0] ?? '';
  if (/^od:/m.test(frontmatter) || /\/(\.dsh\/skills|\.od\/skills|design-templates)\//.test(file)) {
    return true;
  }
  const inAnotherToolsRoot = /\/\.(?!agents\/)[^/]+\/skills\//.test(file);
  return !inAnotherToolsRoot && /^(triggers|whenToUse):/m.test(frontmatter);
}
