// Paths here are those of URIs, which have forward slashes on every system.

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
