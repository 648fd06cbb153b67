export function isNamedZip(file: File | undefined): boolean {
  return /\.zip$/i.test(file?.name ?? "");
}
