// Prints the package.json of an npm package in a release.
// Usage: node tools/packaging/npm-manifest.mjs VERSION launcher|binary PLATFORM...
// A platform is named as Node names it, such as linux-x64. The launcher takes all of the release's, a binary its own.
import { readFileSync } from 'node:fs';

const [release, kind, ...platforms] = process.argv.slice(2);
const launcher = JSON.parse(readFileSync(new URL('../../npm/package.json', import.meta.url), 'utf8'));

// npm takes only a semantic version, so a build with no tag becomes a prerelease of 0.0.0.
// The letter keeps a commit's hash from being read as a number with a leading zero.
const isSemantic = /^v?\d+\.\d+\.\d+(-[\w.-]+)?$/.test(release);
const version = isSemantic ? release.replace(/^v/, '') : `0.0.0-g${release.replace(/[^0-9A-Za-z-]/g, '-')}`;

const packageFor = (platform) => `@${launcher.name}/${platform}`;

function launcherManifest() {
  const optionalDependencies = Object.fromEntries(platforms.map((platform) => [packageFor(platform), version]));
  return { ...launcher, version, optionalDependencies };
}

function binaryManifest(platform) {
  const [os, cpu] = platform.split('-');
  return {
    name: packageFor(platform),
    version,
    description: `The ${launcher.name} binary for ${platform}.`,
    os: [os],
    cpu: [cpu],
    // Yarn would otherwise keep the binary in a zip file, where it cannot run.
    preferUnplugged: true,
  };
}

console.log(JSON.stringify(kind === 'launcher' ? launcherManifest() : binaryManifest(platforms[0]), null, 2));
