export const ZIP_NAME = "blow-by-blow.zip";

export interface Manifest {
  id: string;
  version: string;
  license: string;
  readme?: string;
  esmodules: string[];
  styles: string[];
  languages: { path: string }[];
  url?: string;
  manifest?: string;
  download?: string;
}

/** Where a release is published. */
export interface Release {
  tag?: string;
  /** The repository's web address. */
  repository?: string;
}

/** The manifest to ship. It has addresses only for a release, and only those of the repository given. */
export function manifestFor(manifest: Manifest, packageVersion: string, { tag, repository }: Release = {}): Manifest {
  const { version } = manifest;
  if (version !== packageVersion)
    throw new Error(`module.json has version ${version}, but package.json has ${packageVersion}. Make them agree.`);
  if (tag === undefined && repository === undefined) return manifest;
  if (!tag || !repository) throw new Error("A release needs both --tag and --repository.");
  if (tag.replace(/^v/, "") !== version)
    throw new Error(`The tag is ${tag}, but the version is ${version}. Tag it v${version}, or change the version.`);
  if (!/^https:\/\/[^/\s]+\/[\w.-]+\/[\w.-]+$/.test(repository))
    throw new Error(`--repository takes an address of the form https://HOST/OWNER/NAME, not "${repository}".`);
  return {
    ...manifest,
    url: repository,
    // Foundry looks here for updates, so it must not name one version.
    manifest: `${repository}/releases/latest/download/module.json`,
    download: `${repository}/releases/download/${encodeURIComponent(tag)}/${ZIP_NAME}`,
  };
}
